"""A verdict, with its evidence and what to try."""

from dataclasses import dataclass

from mlref.report.table import Result, Table
from mlref.report.text import Text


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis(Result):
    """What is wrong. Printing it shows the evidence too.

    Attributes
    ----------
    verdict
        One of the few fixed strings that the function which made it lists.
    advice
        What to try next.

    Examples
    --------
    >>> import mlref
    >>> curve = mlref.LearningCurve([100, 1000], train=[[0.02, 0.04]], validation=[[0.30, 0.05]])
    >>> curve.diagnose(target=0.1)
    Diagnosis(verdict='neither')
    """

    verdict: str
    advice: str
    _evidence: Table
    _shown = ("verdict",)

    def table(self) -> Table:
        title = Text("Verdict: {verdict}", verdict=Text(self.verdict))
        return Table(self._evidence.columns, title=title, note=self.advice)
