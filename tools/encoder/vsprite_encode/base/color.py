"""BT.601, in which every clip is stored."""

RED_WEIGHT, BLUE_WEIGHT = 0.299, 0.114
GREEN_WEIGHT = 1 - RED_WEIGHT - BLUE_WEIGHT
