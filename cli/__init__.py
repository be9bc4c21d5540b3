"""The front ends: the shell command, the prompt, scripts and the table view."""
