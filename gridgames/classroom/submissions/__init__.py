"""From a course site's download to a roster. Nothing here runs a student's code."""
