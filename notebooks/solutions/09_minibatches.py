"""Answers to lesson 9."""


def epochs_by_hand():
    steps_in_one_epoch = 10 + 1  # ten batches of 32, and one of 22
    steps_in_five_epochs = 5 * 11
    return steps_in_one_epoch, steps_in_five_epochs


def make_batches(order, size):
    return [order[first : first + size] for first in range(0, len(order), size)]


def averaged_epoch(grad, w, alpha, batches):
    total = 0
    for batch in batches:
        w = w - alpha * grad(w, batch)
        total = total + w
    return total / len(batches)
