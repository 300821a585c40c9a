"""Spearman's rank correlation."""

from statistics import correlation


def spearman(one, other):
    return correlation(_ranks(one), _ranks(other))


def _ranks(values):
    return [sum(v < value for v in values) + values.count(value) / 2 for value in values]
