from tictactoe.report.call_graph import calls_in
from tictactoe.views.figures.structure import structure_chart


def outline(source):
    return repr(structure_chart(*calls_in({"program.py": source}))).splitlines()


def test_calls_inputs_results_and_recursion():
    source = """
def unused(): pass
def odd(n): return even(n - 1)
def even(n): return True if n == 0 else odd(n - 1)
def pair(a, *rest): return a, rest
def main():
    print(pair(1), even(4), pair(2))
if __name__ == "__main__":
    main()
"""
    assert outline(source) == [
        "main takes: nothing returns: nothing",
        "  pair takes: a, rest returns: a, rest",
        "  even takes: n returns: True if n == 0 else odd(n - 1)",
        "    odd takes: n returns: even(n - 1)",
        "      even (a recursive call)",
        "unused takes: nothing returns: nothing",
    ]


def test_methods_and_inner_functions():
    source = """
class Game:
    def __init__(self): self.show()
    def show(self): pass
def main():
    def ask(): return input()
    Game(), ask()
main()
"""
    names = [line.split(" takes")[0] for line in outline(source)]
    assert names == ["main", "  Game.__init__", "    Game.show", "  main.ask"]


def test_a_program_with_no_functions():
    assert outline("print(input())") == ["the program has no functions"]
