// A top-row player with wording, marks and a grid of its own.
#include <cstdio>

const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                         {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
int board[9];

void show() {
    for (int i = 0; i < 9; i++) std::printf("%c%c", ".XO"[board[i]], i % 3 == 2 ? '\n' : ' ');
}

int gap(int mark) {
    for (const auto& line : LINES)
        for (int i = 0; i < 3; i++) {
            int cell = line[i], one = line[(i + 1) % 3], two = line[(i + 2) % 3];
            if (cell < 3 && !board[cell] && board[one] == mark && board[two] == mark) return cell;
        }
    return -1;
}

int main() {
    std::printf("I try to win, or else to block.\nYour board? ");
    for (int& code : board)
        if (std::scanf("%d", &code) != 1) return 1;
    show();
    int cell = gap(1);
    const char* why = " and wins";
    if (cell < 0) cell = gap(2), why = " to stop O";
    for (int i = 2; cell < 0 && i >= 0; i--)
        if (!board[i]) cell = i, why = "";
    if (cell < 0) return 0;
    board[cell] = 1;
    std::printf("Computer picks cell %c%s\n", 'a' + cell, why);
    show();
    std::printf("Thanks for playing!\n");
}
