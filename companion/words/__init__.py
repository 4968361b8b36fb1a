"""Words made from rulings, questions and errors, in the players' language."""

from companion.words.entries import entry_details, entry_text, outcome_text, result_text, standing_text
from companion.words.errors import error_text, trouble_text
from companion.words.pieces import colour_text, face_text, piece_text
from companion.words.questions import advice_text, question_text
from companion.words.rulebook import authority_text, rule_text
from companion.words.rulings import Finding, explain, fault_text, verdict_text

__all__ = [
    "Finding",
    "advice_text",
    "authority_text",
    "colour_text",
    "entry_details",
    "entry_text",
    "error_text",
    "explain",
    "face_text",
    "fault_text",
    "outcome_text",
    "piece_text",
    "question_text",
    "result_text",
    "rule_text",
    "standing_text",
    "trouble_text",
    "verdict_text",
]
