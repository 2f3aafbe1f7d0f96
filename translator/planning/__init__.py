"""The transition-balanced filming plan of Chiu, Wu, Su and Cheng (2007), section 2.2."""
