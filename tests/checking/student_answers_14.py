"""Typed answers for lesson 14, each with the mistake that `check` should name (None if it is right)."""

from tests.checking.student_answers import edits, returns

MAKE = "opt = SGD([w], lr=alpha, momentum=0.9)"
ZERO, BACKWARD, STEP, KEEP = "opt.zero_grad()", "J(w).backward()", "opt.step()", "ws.append(w.item())"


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
        ("no-zero-grad", loop(BACKWARD, STEP, KEEP)),
        ("no-zero-grad", loop("opt.zero_grad", BACKWARD, STEP, KEEP)),
        ("no-zero-grad", loop(BACKWARD, STEP, KEEP, before=f"{MAKE}\n{ZERO}")),
        ("no-momentum", loop(ZERO, BACKWARD, STEP, KEEP, before="opt = SGD([w], lr=alpha)")),
        ("new-optimizer", loop(MAKE, ZERO, BACKWARD, STEP, KEEP, before="pass")),
        ("no-backward", loop(ZERO, "loss = J(w)", STEP, KEEP)),
        ("no-step", loop(ZERO, BACKWARD, "opt.step", KEEP)),
        ("cleared-too-soon", loop(BACKWARD, ZERO, STEP, KEEP)),
        ("step-too-soon", loop(ZERO, STEP, BACKWARD, KEEP)),
        ("aliased-history", loop(ZERO, BACKWARD, STEP, "ws.append(w)")),
        ("recorded-too-soon", loop(KEEP, ZERO, BACKWARD, STEP)),
        ("error", loop(ZERO, "loss.backward()", STEP, KEEP, before=f"{MAKE}\nloss = J(w)")),
    ],
    "adamw_by_hand": returns(
        (None, "3.5, 3.9, 3.7"),
        (None, "4 - 0.1 * 5, 4 - 0.1 * 5 / 5, 0.95 * 4 - 0.1"),
        ("no-decay", "3.7, 3.9, 3.9"),
        ("adam-as-adamw", "3.5, 3.7, 3.7"),
        ("adamw-as-adam", "3.5, 3.9, 3.9"),
        ("missing-alpha", "3.5, 3.9, 1.9"),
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
            ("not-finite", "logits, axis=1, keepdims=True", "logits"),
        ),
        *returns(
            (None, "[np.exp(row - max(row)) / sum(np.exp(row - max(row))) for row in logits]"),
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
        ("max-for-argmax", "(logits.max(1) == labels).mean()"),
    ),
}
