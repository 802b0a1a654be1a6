"""The report that a student gets back. It names no classmate."""

from collections.abc import Callable, Iterator
from functools import partial

from gridgames.classroom.submissions.roster import without_ids
from gridgames.classroom.tournament.privacy import aliases, without_classmates
from gridgames.classroom.tournament.report import Report, ShownSlip, report_on
from gridgames.classroom.tournament.results import Results
from gridgames.classroom.tournament.standings import Standing
from gridgames.controller.coach.advice import said
from gridgames.model import SYMBOLS
from gridgames.play.notation.typed import read_move
from gridgames.view.pages import drawings
from gridgames.view.pages.markup import Html, page, table, tag
from gridgames.view.words import tournaments as words


def student_page(results: Results, row: Standing) -> bytes:
    """Return an entry's report, or raise InputError."""
    report, plan = report_on(results, row.index), results.plan
    private = partial(without_classmates, entries=plan.entries, reader=row.index)
    file = f"{without_ids(row.entry.file)}. " if row.entry.file else ""
    content = [
        tag("h1", row.entry.name),
        tag("p", private(file), words.conditions(plan), class_="muted"),
    ]
    if not results.finished:
        content.append(tag("p", f"Unfinished: {words.progress(results)}.", class_="fault"))
    if row.plays:
        content += _figures(results, row, report)
    content += _faults(report, private)
    if report.slips:
        content += [tag("h2", "First slips"), *(_slip(results, s) for s in report.slips)]
    elif report.moves:
        content += [tag("h2", "Slips"), tag("p", "None: it missed nothing within three moves.")]
    if report.printed:
        number, printed = report.printed
        content += [tag("h2", f"What it printed in game {number}"), tag("pre", private(printed))]
    return page(row.entry.name, content)


def _figures(results: Results, row: Standing, report: Report) -> Iterator[Html]:
    """Yield the entry's place, and its figures."""
    score = row.score
    tiles = {
        "Rank": f"{row.rank} of {len(results.plan.entries)}",
        "Points": words.out_of(score),
        "Won, drawn, lost": f"{score.wins}, {score.draws}, {score.losses}",
        "Rating": words.rating(row.rating),
    }
    boxes = (tag("div", label, tag("b", value)) for label, value in tiles.items())
    yield tag("div", *boxes, class_="tiles")
    alias = f"Where the standings hide names, this is {aliases(results.plan)[row.index]}."
    yield tag("p", f"{words.MARGIN} {alias}", class_="muted")
    if facts := words.facts(report):
        yield tag("h2", "How it played")
        yield table(facts, style="facts")


def _faults(report: Report, private: Callable[[str], str]) -> Iterator[Html]:
    """Yield each fault with its traceback, and what the bot had printed."""
    if report.faults:
        yield tag("h2", "Faults")
    for found in report.faults.values():
        yield tag("h3", words.fault_heading(found))
        yield tag("p", str(found.fault.with_texts(private)), class_="fault")
        if found.fault.traceback:
            yield tag("pre", private(found.fault.traceback))
        if found.printed:
            yield tag("p", "It had printed:", class_="muted")
            yield tag("pre", private(found.printed))


def _slip(results: Results, shown: ShownSlip) -> Html:
    """Return a slip as its board beside the coach's sentence."""
    slip, game = shown.slip, shown.game
    played, better = game.moves[game.cursor], read_move(slip.better, game.rules)
    key = (
        f"Your bot was {SYMBOLS[game.position.to_move - 1]}. "
        f"The dashed ring is its move, {said(played)}, and the solid ring is {said(better)}."
    )
    moves = ", ".join(map(str, game.played))
    starter = SYMBOLS[results.plan.terms.first - 1]
    return tag(
        "section",
        drawings.board(game.position, played, better),
        tag(
            "div",
            tag("h3", words.slip_heading(shown)),
            tag("p", slip.sentence),
            tag("p", key, class_="muted"),
            tag("p", f"The moves before it, {starter} first: ", tag("code", moves), class_="muted"),
        ),
    )
