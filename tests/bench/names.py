"""Invents two lists of people's names, and knows which of them are the same person."""
import csv
import itertools
import random

STARTS = "b c d f g h j k l m n p r s t v w z bl cr dr fl kh ph sch sk sl th".split()
VOWELS = "a a e e i i o o u y au ea ia oo".split()
ENDS = ["", "", "", "n", "r", "l", "s", "k", "m", "ng"]
KEYS = "abcdefghijklmnopqrstuvwxyz"

SHARE_IN_BOTH = 0.7


def invent_words(rand, count, most_syllables):
    """Return the words, and cumulative weights by which a few are common and most are rare."""
    words = {}
    while len(words) < count:
        syllables = range(rand.randint(2, most_syllables))
        words["".join(rand.choice(STARTS) + rand.choice(VOWELS) + rand.choice(ENDS) for _ in syllables).title()] = None
    return list(words), list(itertools.accumulate(1 / (rank + 15) for rank in range(count)))


def invent_people(rand, count):
    given, family = invent_words(rand, 4_000, 3), invent_words(rand, max(4_000, count // 6), 3)
    people = {}
    while len(people) < count:
        words = rand.choices(given[0], cum_weights=given[1], k=rand.choice([1, 1, 2]))
        words += rand.choices(family[0], cum_weights=family[1])
        people[frozenset(words)] = words
    return rand.sample(list(people.values()), count)


def mistype(rand, word):
    at = rand.randrange(1, len(word) - 1)
    return rand.choice([word[:at] + word[at + 1:], word[:at] + rand.choice(KEYS) + word[at:],
                        word[:at] + rand.choice(KEYS) + word[at + 1:],
                        word[:at] + word[at + 1] + word[at] + word[at + 2:]])


def respell(rand, words):
    """As someone else might enter the name: with up to two slips, in capitals, or family name first."""
    words = list(words)
    for _ in range(rand.choice([0, 1, 1, 1, 2])):
        which = rand.randrange(len(words))
        words[which] = mistype(rand, words[which])
    name = f"{words[-1]}, {' '.join(words[:-1])}" if rand.random() < 0.25 else " ".join(words)
    return name.upper() if rand.random() < 0.1 else name


def write_names(folder, count):
    """Write names-a.csv and names-b.csv. Each row has the number of its person, which no match may use."""
    rand = random.Random(11)
    in_both = int(count * SHARE_IN_BOTH)
    people = invent_people(rand, 2 * count - in_both)
    in_a = rand.sample(range(count - in_both, len(people)), count)
    tables = {"a": ((who, respell(rand, people[who])) for who in in_a),
              "b": ((who, " ".join(people[who])) for who in rand.sample(range(count), count))}
    for side, rows in tables.items():
        with open(folder / f"names-{side}.csv", "w", encoding="utf-8", newline="") as lines:
            csv.writer(lines, lineterminator="\n").writerows(itertools.chain([(f"person_{side}", "name")], rows))
