"""Learns an automaton with AALpy's RPNI, and prints the seconds taken and its file.

The argument is a JSON file: {"alphabet": [letters], "examples": [[letters, label]]}.
"""

import json
import sys
import time
from pathlib import Path

from aalpy.learning_algs import run_RPNI


def main() -> None:
    sample = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    examples = [(tuple(word), label) for word, label in sample["examples"]]
    start = time.perf_counter()
    dfa = run_RPNI(examples, "dfa", print_info=False)
    print(time.perf_counter() - start)
    # A transition that no example took stays put, which suits these languages best.
    transitions = {
        state.state_id: {
            letter: state.transitions.get(letter, state).state_id for letter in sample["alphabet"]
        }
        for state in dfa.states
    }
    automaton = {
        "alphabet": sample["alphabet"],
        "start": dfa.initial_state.state_id,
        "accept": [state.state_id for state in dfa.states if state.is_accepting],
        "transitions": transitions,
    }
    print(json.dumps(automaton))


if __name__ == "__main__":
    main()
