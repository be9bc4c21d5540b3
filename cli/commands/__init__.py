"""The commands that typer runs. Each makes one library call and shows the result; its `epilog` is its example."""
