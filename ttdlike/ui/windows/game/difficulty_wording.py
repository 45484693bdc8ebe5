"""Words for the levels of difficulty."""

from ttdlike.content.difficulty import TERMS, Difficulty
from ttdlike.content.prices import money_text
from ttdlike.language import tr, translatable

_TITLES: dict[Difficulty, str] = {
    "": translatable("None"),
    "easy": translatable("Easy"),
    "normal": translatable("Normal"),
    "hard": translatable("Hard"),
}


def difficulty_title(difficulty: Difficulty) -> str:
    return tr(_TITLES[difficulty])


def terms_text(difficulty: Difficulty) -> str:
    terms, usual = TERMS[difficulty], TERMS["normal"].running_cost_percent
    money, loan = money_text(terms.starting_money), money_text(terms.largest_loan)
    sentences = [
        tr("You start with {money}, and may borrow {loan}.", money=money, loan=loan),
        tr("Wires need substations.") if terms.has_power else tr("Wires need no substations."),
    ]
    extra = round(100 * (terms.running_cost_percent - usual) / usual)
    if extra > 0:
        sentences.append(tr("Vehicles cost {percent}% more to run.", percent=extra))
    elif extra < 0:
        sentences.append(tr("Vehicles cost {percent}% less to run.", percent=-extra))
    return " ".join(sentences)
