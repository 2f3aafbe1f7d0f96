"""Whether words of a given confidence are right that often."""

import numpy as np


def print_calibration(judged):
    """`judged` has each word's confidence, and whether it was right."""
    confidence, right = np.array(judged, float).T
    bands, error = np.digitize(confidence, [0.5, 0.8, 0.95]), 0.0
    for band in np.unique(bands):
        stated, found = confidence[bands == band].mean(), right[bands == band].mean()
        error += abs(stated - found) * np.mean(bands == band)
        print(f"  {np.sum(bands == band)} words at confidence {stated:.2f}: {found:.2f} right")
    print(f"  expected calibration error {error:.3f}", flush=True)
