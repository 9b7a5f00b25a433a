"""Kit & Caboodle's judges, and the solver behind them."""
