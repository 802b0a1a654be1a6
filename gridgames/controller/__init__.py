"""The controller: it parses and checks what is typed, and runs the match for both front ends."""
