"""Changes that keep an input's shape. Random bytes seldom get past JSON, or past a tag's verb."""

import json

ODD = [
    0,
    1,
    2,
    -1,
    99,
    2**31,
    2**64,
    1.5,
    True,
    None,
    "",
    "x",
    "table",
    "1d0",
    "\0",
    [],
    [0],
    [[]],
    {},
    {"1": 1},
]
WORDS = [b"0", b"-1", b"9" * 20, b'"', b",", b":", b"+", b"vs", b"#1", b"@", b"all", b"] [", b"1000d6"]


def change_a_value(data, _, chance):
    holder = [json.loads(data[3:])]
    places, left = [], [holder]
    while left:
        within = left.pop()
        for key in list(within) if isinstance(within, dict) else range(len(within)):
            places.append((within, key))
            left += [within[key]] if isinstance(within[key], dict | list) else []
    (within, key), (other, its) = chance.choice(places), chance.choice(places)
    if within is not holder and chance.random() < 0.15:
        del within[key]
    else:
        within[key] = json.loads(json.dumps(other[its] if chance.random() < 0.3 else chance.choice(ODD)))
    return data[:3] + json.dumps(holder[0]).encode()


def change_a_word(data, seeds, chance):
    other = chance.choice([seed for seed in seeds if seed[:1] == data[:1]] or seeds)[1:]
    if chance.random() < 0.25:
        return data + other
    words, word = data[1:-1].split(b" "), chance.choice([*other[1:-1].split(), chance.choice(WORDS), b""])
    at = chance.randint(1, len(words))
    words[at : at + chance.randrange(2)] = [word]
    return data[:1] + b" ".join(words) + data[-1:]


MUTATORS = {"archives": change_a_value, "rule_tags": change_a_word}
