"""Experiments on the estimator: recovery of known parameters, and prediction of held-out answers."""
