import numpy as np

from tkg.events.linear.arrays import Groups, ranges, scores_at, shifted


def test_ranges_skip_empty_and_backward_stretches():
    assert ranges(np.array([2, 5, 9, 0]), np.array([4, 5, 7, 1])).tolist() == [[0, 2], [0, 3], [3, 0]]


def test_shifting_past_the_end_gives_zeros():
    assert shifted(np.array([1, 2, 3]), 1).tolist() == [2, 3, 0]
    assert shifted(np.array([1, 2, 3]), -2).tolist() == [0, 0, 1]
    assert shifted(np.array([1]), -2).tolist() == shifted(np.array([1]), 2).tolist() == [0]


def test_groups_need_not_be_contiguous():
    groups, scores = Groups(np.array([7, 3, 7, 3, 9])), np.array([1.0, 4.0, 2.0, 4.0, 5.0])
    assert groups.max(scores).tolist() == [2, 4, 2, 4, 5]
    assert groups.others(scores[:, None]).ravel().tolist() == [2, 4, 1, 4, 0]
    assert groups.best(scores).tolist() == [1, 2, 4]


def test_a_neighbours_score_is_that_of_the_same_candidate():
    rows, scores = np.array([[0, 1], [0, 2], [1, 2], [1, 3]]), np.array([[1.0], [2.0], [3.0], [4.0]])
    assert scores_at(rows, scores, -1).ravel().tolist() == [0, 0, 2, 0]
    assert scores_at(rows, scores, 1).ravel().tolist() == [0, 3, 0, 0]
