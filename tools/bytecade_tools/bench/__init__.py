"""`bytecade bench`: fixed workloads, measured against the budgets."""
