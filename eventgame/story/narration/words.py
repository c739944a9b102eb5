"""A story's names and the engine's sentences, in the story's language."""

from eventgame import languages
from eventgame.languages import ENGLISH, Language
from eventgame.languages.sentences import Argument, Name, has_article, has_message, say_in
from eventgame.story.parser.language import grammar_of
from eventgame.story.rules.codes import fold
from eventgame.story.rules.model import Exit, Story, Thing


def say(story: Story, message: str, /, **arguments: Argument | Thing) -> str:
    """A sentence of the catalogue. A thing is given to it as its name with an article."""
    given = {key: the(story, value) if isinstance(value, Thing) else value for key, value in arguments.items()}
    return say_in(story.language, message, **given)


def the(story: Story, thing: Thing) -> Name:
    """A name that begins with a capital, or with an article of its own, is left as it is."""
    is_whole = thing.name[0].isupper() or has_article(story.language, thing.name)
    return Name(thing.name if is_whole else say_in(story.language, "name-with-article", name=thing.name))


def is_translated(story: Story) -> bool:
    return languages.base_code(story.language) != "en"


def direction_name(language: Language, name: str) -> str:
    """What players call an exit or a button that has only an id."""
    message = f"direction-{name.replace('_', '-')}"
    return (
        say_in(language, message) if language != ENGLISH and has_message(language, message) else name.replace("_", " ")
    )


def exit_name(story: Story, way: Exit) -> str:
    return way.name or direction_name(story.language, way.id)


def verb_name(story: Story, verb: str) -> str:
    """What players call a verb. In another language, one whose id is no word of that language goes by a synonym."""
    plain, message = verb.replace("_", " "), f"verb-{verb.replace('_', '-')}"
    if story.language != ENGLISH and has_message(story.language, message):
        return say_in(story.language, message)
    if not is_translated(story):
        return plain
    grammar = grammar_of(story.language)
    own = (phrase for group in grammar.alike for phrase in group if phrase not in grammar.translations)
    synonyms = [phrase for phrase, meant in story.synonyms.items() if meant == verb]
    # The id itself comes first if it is a word of the language, which may have an accent that an id cannot.
    spelt = [phrase for phrase in (*synonyms, *own) if fold(phrase) == fold(verb)]
    return next(iter(spelt or synonyms), grammar.translations.get(plain, plain))
