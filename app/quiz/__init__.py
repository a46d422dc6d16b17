"""Questions that the simulator asks and answers: predictions, and worksheets."""
