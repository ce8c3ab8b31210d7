"""Lesson 14's one exercise that needs PyTorch."""

from typing import NamedTuple

import torch
from torch.optim.optimizer import register_optimizer_step_pre_hook

import gdkit


def parameter(value):
    return torch.tensor(value, dtype=torch.float64, requires_grad=True)


class Seen(NamedTuple):
    events: list[str]  # "backward", "step", or "empty step" if w had no gradient
    optimizers: int  # how many took a step
    has_moved: bool


def watch(loop):
    """Run three steps. PyTorch's hooks see any optimizer, even if it is not made with the given SGD."""
    w, events, optimizers = parameter(1.0), [], set()

    def before_step(optimizer, args, kwargs):
        optimizers.add(optimizer)
        if optimizer.param_groups[0]["params"][0] is not w:
            events.append("step on another tensor")
        else:
            events.append("step" if w.grad else "empty step")

    w.register_post_accumulate_grad_hook(lambda _: events.append("backward"))
    with register_optimizer_step_pre_hook(before_step):
        loop(lambda w: w**2, w, torch.optim.SGD, 0.1, 3)
    return Seen(events, len(optimizers), w.item() != 1)


def never_steps(loop):
    seen = watch(loop)
    return set(seen.events) == {"backward"} and not seen.has_moved


def steps_first(loop):
    events = watch(loop).events
    return events[0] == "empty step" and "backward" in events


def one_step_behind(J, w, SGD, alpha, steps):
    """With step first in the loop, the first one does nothing. That looks like recording w too soon."""
    optimizer = SGD([w], lr=alpha, momentum=0.9)
    path = []
    for _ in range(steps):
        optimizer.step()
        optimizer.zero_grad()
        J(w).backward()
        path.append(w.item())
    return path


@gdkit.exercise(
    cases=[
        (lambda w: w**2, parameter(1.0), torch.optim.SGD, 0.1, 3),
        (lambda w: 3 * (w - 2) ** 2, parameter(-1.0), torch.optim.SGD, 0.05, 5),
        (lambda w: w**4 - w, parameter(1.5), torch.optim.SGD, 0.01, 12),
        (lambda w: w**2, parameter(-4.0), torch.optim.SGD, 0.2, 1),
        (lambda w: (w - 2) ** 2, parameter(2.0), torch.optim.SGD, 0.1, 4),  # every step, even with no slope
    ],
    hint="Each step has four lines: clear the gradient, the forward pass, the backward pass, the update.",
    takeaway="The same four lines train a network with millions of parameters.",
    mistakes={
        "no-zero-grad": dict(
            says="You don't clear the gradient between steps. Each step then uses all the earlier ones too.",
            hint="Call optimizer.zero_grad(), with its brackets, inside the loop.",
            change={"optimizer.zero_grad()": "pass"},
        ),
        "aliased-history": dict(
            says="You keep the tensor w in your list, and not a copy of its value. step changes the tensor, "
            "so every entry shows the last value.",
            hint="w.item() gives the value that w has now, as a plain number.",
            change={"append(w.item())": "append(w)"},
        ),
        "recorded-too-soon": dict(
            says="You record w before each step. The list then begins with the start, and lacks the end.",
            hint="Append w.item() after optimizer.step().",
            change={"path = []": "path = [w.item()]", "return path": "return path[:-1]"},
        ),
        "recorded-the-loss": dict(
            says="You record the loss at each step, and not w.",
            hint="Append w.item() after optimizer.step().",
            change={"J(w).backward()": "(loss := J(w)).backward()", "w.item()": "loss.item()"},
        ),
        "extra-start": dict(
            says="You put the start in your list.",
            hint="Here the list holds only the values after each step, so begin with an empty one.",
            change={"path = []": "path = [w.item()]"},
        ),
        "early-return": dict(
            says="You stop after the first step.",
            hint="A return ends the whole function at once. Is yours inside the loop?",
            change={"    return": "        return"},
        ),
        "no-momentum": dict(
            says="Your steps are those of plain descent, with no momentum.",
            hint="Give SGD the keyword momentum=0.9.",
            change={", momentum=0.9": ""},
            when=lambda loop: watch(loop).optimizers <= 1,
        ),
        "new-optimizer": dict(
            says="You make a new optimizer for every step, so it always starts with no velocity.",
            hint="The optimizer stores the velocity. Make it once, before the loop.",
            when=lambda loop: watch(loop).optimizers >= 3,
        ),
        "no-backward": dict(
            says="No backward pass fills in w.grad, so the optimizer has no gradient to use.",
            hint="J(w) is only the forward pass. Call backward() on its result, with the brackets.",
            when=lambda loop: set(watch(loop).events) == {"empty step"},
        ),
        "no-step": dict(
            says="You find the gradient, but w never moves.",
            hint="backward() only fills in w.grad. Call optimizer.step(), with its brackets.",
            when=never_steps,
        ),
        "cleared-too-soon": dict(
            says="You clear the gradient after backward finds it, and before step can use it.",
            hint="zero_grad may come before backward, or after step, but not between them.",
            when=lambda loop: watch(loop).events[:2] == ["backward", "empty step"],
        ),
        "step-too-soon": dict(
            says="You call step before backward, when there is no gradient to use.",
            hint="step reads w.grad. Which call fills it in?",
            when=steps_first,
        ),
        "step-too-soon:one step behind": dict(like=one_step_behind, when=steps_first),
    },
)
def momentum_loop(J, w, SGD, alpha, steps):
    optimizer = SGD([w], lr=alpha, momentum=0.9)
    path = []
    for _ in range(steps):
        optimizer.zero_grad()
        J(w).backward()
        optimizer.step()
        path.append(w.item())
    return path
