"""Dagster's assets, checks, jobs and resources. They only wire the layers below together."""

import warnings

import dagster as dg

# Single-run backfills are marked beta, and would say so on every start.
warnings.filterwarnings("ignore", category=dg.BetaWarning)
