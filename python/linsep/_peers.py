"""Automata of automata-lib and AALpy, to and from the JSON layout."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from linsep._native import Error


def _names(kind: str, things: Iterable[Hashable]) -> dict[Hashable, str]:
    names = {thing: str(thing) for thing in things}
    if len(set(names.values())) < len(names):
        raise Error(f"two different {kind} print alike")
    return names


def from_object(automaton: Any) -> dict[str, Any]:
    """The layout of a finite automaton of either library."""
    kinds = {kind.__name__ for kind in type(automaton).__mro__}
    if kinds & {"DFA", "NFA"} and hasattr(automaton, "input_symbols"):
        return _from_automata_lib(automaton, has_forks="NFA" in kinds)
    if "Dfa" in kinds and hasattr(automaton, "initial_state"):
        return _from_aalpy(automaton)
    raise TypeError(
        "a language is an expression, a path, a dict, automata-lib's DFA or NFA, or AALpy's Dfa, "
        f"not {type(automaton).__name__}"
    )


def _from_automata_lib(automaton: Any, has_forks: bool) -> dict[str, Any]:
    name = _names("states", automaton.states)
    # Its NFAs may keep arcs of states that they have dropped.
    rows = ((state, row) for state, row in automaton.transitions.items() if state in name)
    transitions: Mapping[str, Any]
    if has_forks:
        transitions = {name[p]: {a: [name[q] for q in row[a]] for a in row} for p, row in rows}
    else:
        transitions = {name[p]: {a: name[q] for a, q in row.items()} for p, row in rows}
    return {
        "alphabet": [str(letter) for letter in automaton.input_symbols],
        "states": list(name.values()),
        "start": name[automaton.initial_state],
        "accept": [name[state] for state in automaton.final_states],
        "transitions": transitions,
    }


def _from_aalpy(automaton: Any) -> dict[str, Any]:
    states = automaton.states
    name = {state: str(state.state_id) for state in states}
    if len(set(name.values())) < len(name):
        name = {state: str(number) for number, state in enumerate(states)}
    letter = _names("letters", (a for state in states for a in state.transitions))
    return {
        "alphabet": list(letter.values()),
        "states": list(name.values()),
        "start": name[automaton.initial_state],
        "accept": [name[state] for state in states if state.is_accepting],
        "transitions": {
            name[p]: {letter[a]: name[q] for a, q in p.transitions.items()} for p in states
        },
    }


def to_automata_lib(layout: Mapping[str, Any]) -> Any:
    from automata.fa.dfa import DFA

    return DFA(
        states=set(layout["transitions"]),
        input_symbols=set(layout["alphabet"]),
        transitions=layout["transitions"],
        initial_state=layout["start"],
        final_states=set(layout["accept"]),
    )


def to_aalpy(layout: Mapping[str, Any]) -> Any:
    from aalpy.automata import Dfa, DfaState

    accepting = set(layout["accept"])
    states = {name: DfaState(name, name in accepting) for name in layout["transitions"]}
    for name, row in layout["transitions"].items():
        states[name].transitions = {letter: states[to] for letter, to in row.items()}
    return Dfa(states[layout["start"]], list(states.values()))
