"""The tiles between the ends of a bridge or tunnel hold nothing of it, yet players aim at them."""

from ttdlike.commands.command import Plan
from ttdlike.geometry.edges import Area
from ttdlike.language import tr, translatable
from ttdlike.world.spans import Span, Spans
from ttdlike.world.state.tiles import Cover, tile_text

_ADVICE = {
    ("convert", Cover.BRIDGE): translatable(
        "To convert the bridge, choose one of its ends, such as tile {tile}."
    ),
    ("convert", Cover.TUNNEL): translatable(
        "To convert the tunnel, choose one of its ends, such as tile {tile}."
    ),
    ("demolish", Cover.BRIDGE): translatable(
        "To demolish the bridge, choose one of its ends, such as tile {tile}."
    ),
    ("demolish", Cover.TUNNEL): translatable(
        "To demolish the tunnel, choose one of its ends, such as tile {tile}."
    ),
    ("mark", Cover.BRIDGE): translatable(
        "To mark the bridge, choose one of its ends, such as tile {tile}."
    ),
    ("mark", Cover.TUNNEL): translatable(
        "To mark the tunnel, choose one of its ends, such as tile {tile}."
    ),
    ("remove", Cover.BRIDGE): translatable(
        "To remove the bridge, choose one of its ends, such as tile {tile}."
    ),
    ("remove", Cover.TUNNEL): translatable(
        "To remove the tunnel, choose one of its ends, such as tile {tile}."
    ),
}


def spans_across(plan: Plan, area: Area) -> list[Span]:
    """The bridges over a rectangle and the tunnels under it."""
    spans, (xs, ys) = plan.world.cached(Spans), area
    crossing = (
        span
        for (x, y), span in (*spans.over.items(), *spans.under.items())
        if xs.start <= x < xs.stop and ys.start <= y < ys.stop
    )
    return list(dict.fromkeys(crossing))


def advice_on(span: Span, verb: str) -> str:
    return tr(_ADVICE[verb, span.cover], tile=tile_text(span.start))


def with_advice(reason: str, plan: Plan, area: Area, verb: str) -> str:
    """The reason for refusing a command that found nothing, and how to reach any span there."""
    return " ".join([reason, *(advice_on(span, verb) for span in spans_across(plan, area)[:1])])
