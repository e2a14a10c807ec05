"""Read `kit.yaml`."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from robokit.kits.files import FORMAT, SETTINGS_FILES, SHIPPED_KITS
from robokit.language.languages import ENGLISH, Language, find_language
from robokit.problem import did_you_mean
from robokit.yamlfile import Node, parse_yaml

_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


class Settings(Struct, frozen=True):
    repairs_typos: bool = True
    language: Language = ENGLISH
    extends: str = ""
    """The name of a shipped kit, or "" for a kit that stands alone."""
    posts_to_try: tuple[str, ...] = ()


_DEFAULTS = Settings()


def read_settings(files: Mapping[str, str], inherited: Settings = _DEFAULTS) -> Settings:
    """The settings among a kit's files. Raises RobokitError if they are faulty."""
    settings = inherited
    for path, text in files.items():
        if path.lower().rpartition("/")[2] in SETTINGS_FILES and "rules/" not in path:
            settings = _changed(settings, parse_yaml(text, path))
    return settings


def _changed(settings: Settings, root: Node) -> Settings:
    root.expect_format("kit.yaml", FORMAT)
    keys = root.fields("kit.yaml", ("format", "extends", "language", "typos", "try"))
    if "typos" in keys:
        settings = replace(settings, repairs_typos=_switch(keys["typos"]))
    if "language" in keys:
        settings = replace(settings, language=_language(keys["language"]))
    if "extends" in keys:
        settings = replace(settings, extends=_shipped_kit(keys["extends"]))
    if "try" in keys:
        posts = tuple(post.text("a post") for post in keys["try"].items('"try"'))
        settings = replace(settings, posts_to_try=posts)
    return settings


def _switch(node: Node) -> bool:
    if (switch := _SWITCH.get(node.text('"typos"').lower())) is None:
        raise node.error(f'"typos" cannot be "{node.value}".', 'Write "on" or "off".')
    return switch


def _language(node: Node) -> Language:
    code = node.text('"language"').strip()[:40]
    try:
        return find_language(code)
    except ValueError:
        hint = "Write its code, such as es, fr or pt-BR."
        raise node.error(f'I do not know the language "{code}".', hint) from None


def _shipped_kit(node: Node) -> str:
    if (name := node.text('"extends"').strip().lower()) not in SHIPPED_KITS:
        hint = did_you_mean(name, SHIPPED_KITS) or f"Choose from: {', '.join(SHIPPED_KITS)}."
        raise node.error(f'a kit can extend only a shipped kit, not "{name[:40]}".', hint)
    return name
