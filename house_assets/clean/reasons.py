"""Saying why a row has no value."""

from collections.abc import Mapping

import numpy as np
import pandas as pd


def first_reason(reasons: Mapping[str, pd.Series]) -> pd.Series:
    """For each row, the first reason whose condition holds, or null if none does."""
    conditions = list(reasons.values())
    found = np.select([one.to_numpy(bool) for one in conditions], list(reasons), "")
    return pd.Series(found, conditions[0].index, "str").mask(found == "")
