"""Write a suggested entry as a line of a word list, and take it out again."""

from robokit.kits.inheritance import own_path
from robokit.kits.kit import Kit
from robokit.language.notation.reading import Reading
from robokit.language.notation.word_lists import parse_word_list
from robokit.problem import mistake

_LONGEST_LINE = 200


def list_line(kit: Kit, file: str, entry: str, value: str) -> str:
    """A line for one of a kit's lists. Raises RobokitError unless it is one sound entry."""
    word_list = next((one for one in kit.grammar.word_lists if own_path(one.file) == file), None)
    if word_list is None:
        raise mistake("There is no such list in this kit.")
    line = " ".join((f"{entry} = {value}" if value.strip() else entry).split())
    reading = Reading()
    entries, problems = parse_word_list(word_list.file, line, reading).entries, reading.problems
    if len(line) > _LONGEST_LINE or not entries:
        raise mistake("That cannot go in a list.", problems[0].hint if problems else "")
    if {type(one.value) for one in word_list.entries} == {float} != {type(entries[0].value)}:
        raise mistake("Every entry of this list needs a number as its value.")
    return line


def without_entry(text: str, entry: str) -> str:
    lines = text.splitlines(keepends=True)
    return "".join(line for line in lines if line.partition("=")[0].strip() != entry)
