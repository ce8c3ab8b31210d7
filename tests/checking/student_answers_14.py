"""Typed answers for lesson 14, each with the mistake that `check` should name (None if it is right)."""

import numpy as np

from tests.checking.student_answers import edits, returns

MAKE = "opt = SGD([w], lr=alpha, momentum=0.9)"
ZERO, BACKWARD, STEP, KEEP = "opt.zero_grad()", "J(w).backward()", "opt.step()", "ws.append(w.item())"
OWN = "import torch\nopt = torch.optim.SGD([w], lr=alpha, momentum=0.9)"


def loop(*lines, before=MAKE):
    return "\n    ".join([f"{before}\nws = []\nfor k in range(steps):", *lines]) + "\nreturn ws"


ANSWERS = {
    "no_zero_grad_by_hand": returns(
        (None, "0.8, 0.44, -0.008"),
        (None, "1 - 0.2, 0.8 - 0.36, 0.44 - 0.448"),
        ("grad-reset", "0.8, 0.64, 0.512"),
        ("stale-gradient", "0.8, 0.4, -0.2"),
        ("last-two", "0.8, 0.44, 0.192"),
    ),
    "momentum_loop": [
        (None, loop(ZERO, "loss = J(w)", "loss.backward()", STEP, KEEP)),
        (None, loop(BACKWARD, STEP, ZERO, KEEP)),
        (None, loop("loss = J(w)", ZERO, "loss.backward()", STEP, KEEP)),
        (None, loop(ZERO, BACKWARD, STEP, "ws.append(w.tolist())")),
        (None, loop(ZERO, BACKWARD, STEP, "ws.append(float(w))")),
        (None, loop(ZERO, BACKWARD, STEP, "ws.append(w.detach().clone())")),
        (None, loop("opt.zero_grad(set_to_none=True)", BACKWARD, STEP, KEEP)),
        (None, loop(ZERO, BACKWARD, STEP, KEEP, before=OWN)),
        ("no-zero-grad", loop(BACKWARD, STEP, KEEP)),
        ("no-zero-grad", loop("opt.zero_grad", BACKWARD, STEP, KEEP)),
        ("no-zero-grad", loop(BACKWARD, STEP, KEEP, before=f"{MAKE}\n{ZERO}")),
        ("no-momentum", loop(ZERO, BACKWARD, STEP, KEEP, before="opt = SGD([w], lr=alpha)")),
        ("new-optimizer", loop(MAKE, ZERO, BACKWARD, STEP, KEEP, before="pass")),
        ("no-backward", loop(ZERO, "loss = J(w)", STEP, KEEP)),
        ("no-step", loop(ZERO, BACKWARD, "opt.step", KEEP)),
        ("cleared-too-soon", loop(BACKWARD, ZERO, STEP, KEEP)),
        ("step-too-soon", loop(ZERO, STEP, BACKWARD, KEEP)),
        ("step-too-soon", loop(STEP, ZERO, BACKWARD, KEEP)),
        ("cleared-too-soon", loop(BACKWARD, "opt.zero_grad(set_to_none=False)", STEP, KEEP, before=OWN)),
        ("new-optimizer", loop(OWN.replace("\n", "; "), ZERO, BACKWARD, STEP, KEEP, before="pass")),
        ("extra-start", loop(ZERO, BACKWARD, STEP, KEEP).replace("ws = []", "ws = [w.item()]")),
        ("early-return", loop(ZERO, BACKWARD, STEP, KEEP, "return ws")),
        ("unknown", loop(ZERO, BACKWARD, STEP, KEEP, "if abs(w.grad) < 1e-6: break")),
        ("aliased-history", loop(ZERO, BACKWARD, STEP, "ws.append(w.detach())")),
        ("aliased-history", loop(ZERO, BACKWARD, STEP, "ws.append(w)")),
        ("recorded-too-soon", loop(KEEP, ZERO, BACKWARD, STEP)),
        ("recorded-the-loss", loop(ZERO, "loss = J(w)", "loss.backward()", STEP, "ws.append(loss.item())")),
        ("error", loop(ZERO, "loss.backward()", STEP, KEEP, before=f"{MAKE}\nloss = J(w)")),
    ],
    "adamw_by_hand": returns(
        (None, "3.5, 3.9, 3.7"),
        (None, "4 - 0.1 * 5, 4 - 0.1 * 5 / 5, 0.95 * 4 - 0.1"),
        ("no-decay", "3.7, 3.9, 3.9"),
        ("adam-as-adamw", "3.5, 3.7, 3.7"),
        ("adamw-as-adam", "3.5, 3.9, 3.9"),
        ("missing-alpha", "3.5, 3.9, 1.9"),
        ("decay-after-step", "3.5, 3.9, 0.95 * 3.9"),
        ("not-divided", "3.5, 3.5, 3.5"),
    ),
    "softmax_rows": [
        *edits(
            "e = np.exp(logits - np.max(logits, axis=1, keepdims=True))\n"
            "return e / np.sum(e, axis=1, keepdims=True)",
            (None, "np.sum(e, axis=1, keepdims=True)", "e.sum(1)[:, None]"),
            ("wrong-axis", "axis=1", "axis=0"),
            ("whole-table", "e, axis=1, keepdims=True", "e"),
            ("not-normalized", " / np.sum(e, axis=1, keepdims=True)", ""),
            ("broadcast", "e, axis=1, keepdims=True", "e, axis=1"),
            ("broadcast", "logits, axis=1, keepdims=True", "logits, axis=1"),
            ("broadcast", ", keepdims=True", ""),
            ("not-finite", " - np.max(logits, axis=1, keepdims=True)", ""),
            ("not-finite", "np.max", "np.mean"),
            ("not-finite", "logits, axis=1, keepdims=True", "logits"),
        ),
        *returns(
            (None, "[np.exp(row - max(row)) / sum(np.exp(row - max(row))) for row in logits]"),
            ("not-normalized", "np.exp(logits)"),
            ("sigmoid", "1 / (1 + np.exp(-logits))"),
            ("broadcast", "np.exp(logits) / np.exp(logits).sum(axis=1)"),
        ),
    ],
    "accuracy_from_logits": returns(
        (None, "(np.argmax(logits, axis=1) == labels).mean()"),
        (None, "sum(row[label] == max(row) for row, label in zip(logits, labels)) / len(labels)"),
        ("missing-mean", "sum(logits.argmax(1) == labels)"),
        ("percent", "100 * (logits.argmax(1) == labels).mean()"),
        ("error-rate", "(logits.argmax(1) != labels).mean()"),
        ("wrong-axis", "(logits.argmax(0) == labels).mean()"),
        ("no-axis", "np.mean(np.argmax(logits) == labels)"),
        ("unknown", "0"),
        ("max-for-argmax", "(logits.max(1) == labels).mean()"),
    ),
}


def loop_arguments(rng):
    import torch  # here, so that this file loads without it

    curvature, lowest = rng.uniform(0.1, 3), rng.normal(0, 5)
    w = torch.tensor(rng.normal(0, 10), dtype=torch.float64, requires_grad=True)
    alpha, steps = 10 ** rng.uniform(-3, -0.5), int(rng.integers(1, 13))
    return lambda w: curvature * (w - lowest) ** 2, w, torch.optim.SGD, alpha, steps


def logits_and_labels(rng):
    birds, classes = rng.integers([1, 2], 13)
    logits = rng.uniform(-1, 1, (birds, classes)) * rng.choice([3, 50, 1000])
    return logits, np.where(rng.random(birds) < 0.5, logits.argmax(axis=1), rng.integers(0, classes, birds))


RANDOM_CASES = {
    "momentum_loop": loop_arguments,
    "softmax_rows": lambda rng: logits_and_labels(rng)[:1],
    "accuracy_from_logits": logits_and_labels,
}
OBSERVED = {
    "momentum_loop": [
        ("without J(w).backward()", "no-backward"),
        ("without loss.backward()", "no-backward"),
        ("without optimizer.step()", "no-step"),
        ("without opt.step()", "no-step"),
    ],
}
