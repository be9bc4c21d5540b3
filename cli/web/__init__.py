"""The table view and the recap page."""
