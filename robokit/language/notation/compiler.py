"""Turn a kit's list files and rule files into a grammar, finding every mistake on the way."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import Struct

from robokit.language.calls import Calls
from robokit.language.context import BUILT_IN_LISTS, CONTEXT_LISTS
from robokit.language.grammar import Grammar
from robokit.language.languages import Language
from robokit.language.lexicon import Entry, Lexicon, WordList
from robokit.language.matching.patterns import Literal, Lookup, lookups_of
from robokit.language.names import ANY, CAPITAL, COMMAND, HASHTAG, NUMBER, TOKEN_NAMES, UNKNOWN
from robokit.language.notation.notes import notes_on, overruled_models
from robokit.language.notation.reading import Reading
from robokit.language.notation.word_lists import add_word_list, parse_word_list
from robokit.language.notation.yaml.checks import misnamed, misused_values
from robokit.language.notation.yaml.rule_files import RuleFiles
from robokit.language.pipeline import Stage
from robokit.language.rule import Rule
from robokit.language.stages.built_ins import Capitals, Hashtags, UnknownWords
from robokit.language.stages.context import ContextLists
from robokit.language.stages.models import Models
from robokit.language.stages.rules import Pass
from robokit.language.stages.spelling import Speller
from robokit.language.stages.words import Words
from robokit.language.tokens import tokenise
from robokit.problem import Problem

if TYPE_CHECKING:
    from robokit.language.models.kit_models import Model
    from robokit.language.notation.jape.kit_files import GateFiles

GATE_ENDINGS = (".lst", ".def", ".jape")

# No list's name holds a space, so this cannot clash.
_SENTENCE_END = "sentence end"
_SENTENCE_ENDS = ".!?…。؟।"
# Each unknown name costs a search for the nearest known one.
_ENOUGH_PROBLEMS = 50


class KitTexts(Struct, frozen=True):
    """What a grammar is compiled from. Files are text by path, the rules in running order."""

    lists: Mapping[str, str]
    rule_files: Mapping[str, str]
    inherited: frozenset[str]
    """The files that come from the kit which this one extends."""
    calls: Calls
    language: Language
    repairs_typos: bool
    models: "Sequence[Model]"
    lacks_names: bool
    """Whether a faulty file might have provided more. Then no rule is blamed for using one."""


def ending_in(files: Mapping[str, str], *endings: str) -> dict[str, str]:
    return {path: text for path, text in files.items() if path.lower().endswith(endings)}


def compile_grammar(texts: KitTexts, problems: list[Problem]) -> Grammar:
    """The grammar is fit to use only if nothing was added to `problems`."""
    reading = Reading()
    txt_lists = [
        reading.once(text, file, partial(parse_word_list, file, text, reading))
        for file, text in ending_in(texts.lists, ".txt").items()
    ]
    gate = _read_gate_files(texts, reading)
    word_lists = [*txt_lists, *(gate.word_lists if gate else ())]
    yaml_files = ending_in(texts.rule_files, ".yaml", ".yml")
    yaml = RuleFiles(yaml_files, texts.calls, reading, texts.inherited, word_lists)
    by_file = {file: [one] for file, one in yaml.passes.items()} | (gate.phases if gate else {})
    passes = [one for file in texts.rule_files for one in by_file.get(file, ())]
    rules = [rule for one in passes for rule in one.rules]

    made, listed = {name for r in rules for name in r.makes}, {one.name for one in word_lists}
    modelled = {name for model in texts.models for name in model.names}
    built_in = BUILT_IN_LISTS - modelled - _names_taken(word_lists, rules, texts.inherited)
    ready = {*TOKEN_NAMES, *built_in, *listed, *modelled}
    if not (texts.lacks_names or reading.is_used_up or (gate and gate.is_faulty)):
        reading.problems += islice(misnamed(yaml, made | ready, texts.inherited), _ENOUGH_PROBLEMS)
    reading.problems += misused_values(yaml, made, texts.calls)
    _settle(passes, skippable={ANY, "mark", *built_in - CONTEXT_LISTS})

    used = {part.name for rule in rules for part in rule.parts if isinstance(part, Lookup)}
    lexicon = Lexicon(texts.language, {NUMBER, *used})
    for at, one in enumerate(word_lists):
        # GATE lets an entry stand twice, and a kit's own value wins over an inherited one.
        may_clash = at >= len(txt_lists) or one.file in texts.inherited
        add_word_list(lexicon, one, Reading() if may_clash else reading)
    _add_words_of(rules, lexicon)
    used = {HASHTAG, *built_in} & (used | (gate.major_types if gate else set()))
    for_jape = gate.stages(passes, txt_lists, lexicon, used, texts.lacks_names) if gate else []
    problems += reading.problems

    words = _word_stages(lexicon, rules, used, texts.repairs_typos)
    models = [Models(texts.models, made | listed)] if texts.models else []
    found = [*overruled_models(texts.models, made | listed), *(gate.notes if gate else ())]
    notes = partial(notes_on, txt_lists, passes, ready, found)
    return Grammar(word_lists, passes, words, models, for_jape, notes)


def _read_gate_files(texts: KitTexts, reading: Reading) -> "GateFiles | None":
    if not ending_in({**texts.lists, **texts.rule_files}, *GATE_ENDINGS):
        return None
    # Imported here, so that other kits do not wait for lark.
    from robokit.language.notation.jape.kit_files import GateFiles

    return GateFiles(texts.lists, ending_in(texts.rule_files, ".jape"), texts.calls, reading)


def _names_taken(lists: list[WordList], rules: list[Rule], inherited: frozenset[str]) -> set[str]:
    """A kit's own names win, but one that extends another takes nothing from inherited rules."""
    givers = [(one.name, one.file) for one in lists]
    givers += ((name, rule.file) for rule in rules for name in rule.makes)
    return {name for name, file in givers if file in inherited or not inherited}


def _settle(passes: list[Pass], skippable: set[str]) -> None:
    """Tell each pass what depends on the rest of the kit."""
    finished: frozenset[str] = frozenset()
    for one in passes:
        # What one file calls finished stays so in the later ones, of either notation.
        one.finished = finished = finished | one.finished
        if any(rule.has_gap for rule in one.rules):
            names = frozenset(part.name for rule in one.rules for part in lookups_of(rule.pattern))
            one.gap_stoppers = names - skippable | {NUMBER, COMMAND, _SENTENCE_END}


def _add_words_of(rules: list[Rule], lexicon: Lexicon) -> None:
    literals = {p.name: (rule, p) for rule in rules for p in rule.parts if isinstance(p, Literal)}
    for rule, literal in literals.values():
        for text in literal.entries:
            lexicon.add(literal.name, Entry(text, True, rule.file, rule.line))
    for mark in _SENTENCE_ENDS if any(rule.has_gap for rule in rules) else "":
        lexicon.add(_SENTENCE_END, Entry(mark, True))


def _word_stages(lexicon: Lexicon, rules: list[Rule], used: set[str], repairs: bool) -> list[Stage]:
    """`used` are the built-in names that rules mention. The others need no stage."""
    chunks = {chunk for rule in rules for one in rule.examples for chunk in one.text.split()}
    usual = {token.form for chunk in chunks for token in tokenise(chunk, lexicon.language)}
    context = ContextLists(used, lexicon.language)
    return [
        Words(Speller(lexicon, usual), repairs, context),
        *([UnknownWords()] if UNKNOWN in used else []),
        *([context] if context.names else []),
        *([Hashtags()] if HASHTAG in used else []),
        *([Capitals()] if CAPITAL in used else []),
    ]
