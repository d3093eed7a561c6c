// A whole UGI engine in C, for any board: alpha-beta search, deepened until its time is up.
//
//   cc -O2 -o engine engine.c
//   connectk grade ugi:command=./engine
//
// It reads nothing while it thinks, so it takes no "go infinite". Nor does connectk send one.
#define _POSIX_C_SOURCE 200809L

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_SIDE = 26, WIN = 1000000 };

static int width = 7, height = 6, in_a_row = 4;
static int cells[MOST_SIDE][MOST_SIDE];  // By column and row: 0, or the player 1 or 2.
static int heights[MOST_SIDE];
static int plies;

static long long nodes, most_nodes;
static double deadline;
static bool out_of_time;

static double now_in_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int mover(void) { return 1 + plies % 2; }

static void play(int column) {
  cells[column][heights[column]++] = mover();
  ++plies;
}

static void undo(int column) {
  cells[column][--heights[column]] = 0;
  --plies;
}

// The mover's discs in a row beside the cell where its disc would land.
static int run(int column, int right, int up) {
  int length = 0;
  for (int x = column + right, y = heights[column] + up;
       x >= 0 && x < width && y >= 0 && y < height && cells[x][y] == mover(); x += right, y += up) {
    ++length;
  }
  return length;
}

static bool wins(int column) {
  for (int up = -1; up <= 1; ++up) {
    if (run(column, 1, up) + 1 + run(column, -1, -up) >= in_a_row) return true;
  }
  return run(column, 0, -1) + 1 >= in_a_row;
}

// For the mover. Discs near the middle are in more lines.
static int evaluate(void) {
  int value = 0;
  for (int x = 0; x < width; ++x) {
    for (int y = 0; y < heights[x]; ++y) {
      const int worth = width + height - abs(2 * x - width + 1) - abs(2 * y - height + 1);
      value += cells[x][y] == mover() ? worth : -worth;
    }
  }
  return value;
}

// Negamax. The value means nothing once the time is up.
static int search(int depth, int alpha, int beta, int* best) {
  if (++nodes >= most_nodes || (nodes % 256 == 0 && now_in_ms() > deadline)) out_of_time = true;
  if (plies == width * height) return 0;
  for (int column = 0; column < width; ++column) {
    if (heights[column] == height || !wins(column)) continue;
    *best = column;
    return WIN - plies;
  }
  if (depth == 0) return evaluate();
  for (int n = 0; n < width && alpha < beta; ++n) {
    const int column = width / 2 + (n % 2 ? -(n + 1) / 2 : n / 2);  // From the middle outwards.
    if (heights[column] == height) continue;
    int reply;
    play(column);
    const int value = -search(depth - 1, -beta, -alpha, &reply);
    undo(column);
    if (value > alpha) alpha = value, *best = column;
    if (out_of_time) break;
  }
  return alpha;
}

static long long number_after(const char* word, const char* line, long long otherwise) {
  const char* found = strstr(line, word);
  return found ? atoll(found + strlen(word)) : otherwise;
}

static void go(const char* line) {
  const long long forever = 1LL << 50;
  const long long left = number_after(mover() == 1 ? "p1time" : "p2time", line, forever);
  const long long time = number_after("movetime", line, left / 20);
  const long long most_depth = number_after("depth", line, forever);
  const double started = now_in_ms();
  deadline = started + 0.9 * (double)time;
  most_nodes = number_after("nodes", line, forever);
  nodes = 0;
  out_of_time = false;

  int move = 0;
  while (move < width - 1 && heights[move] == height) ++move;
  for (int depth = 1; depth <= most_depth && depth <= width * height - plies; ++depth) {
    int best = move;
    const int value = search(depth, -2 * WIN, 2 * WIN, &best);
    if (out_of_time) break;
    move = best;
    const double taken = now_in_ms() - started;
    printf("info depth %d nodes %lld time %.0f nps %.0f\n", depth, nodes, taken,
           1e3 * (double)nodes / (taken + 1e-3));
    if (abs(value) > WIN / 2) break;
  }
  printf("bestmove %c\n", 'a' + move);
}

// "position startpos moves d d e" is always the whole game.
static void set_position(const char* line) {
  memset(cells, 0, sizeof cells);
  memset(heights, 0, sizeof heights);
  plies = 0;
  const char* moves = strstr(line, "moves");
  for (const char* letter = moves ? moves + strlen("moves") : ""; *letter; ++letter) {
    const int column = *letter - 'a';
    if (column >= 0 && column < width && heights[column] < height) play(column);
  }
}

static void set_option(const char* line, const char* name, int* option) {
  const long long value = number_after(name, line, 0);
  if (value >= 1 && value <= MOST_SIDE) *option = (int)value;
}

int main(void) {
  char line[4096], command[16];
  while (fgets(line, sizeof line, stdin)) {
    if (sscanf(line, "%15s", command) != 1) continue;
    if (strcmp(command, "ugi") == 0) {
      puts("id name example\nid author connectk");
      printf("option name Width type spin default 7 min 1 max %d\n", MOST_SIDE);
      printf("option name Height type spin default 6 min 1 max %d\n", MOST_SIDE);
      printf("option name Connect type spin default 4 min 1 max %d\n", MOST_SIDE);
      puts("ugiok");
    } else if (strcmp(command, "setoption") == 0) {
      set_option(line, "Width value", &width);
      set_option(line, "Height value", &height);
      set_option(line, "Connect value", &in_a_row);
    } else if (strcmp(command, "isready") == 0) {
      puts("readyok");
    } else if (strcmp(command, "position") == 0) {
      set_position(line);
    } else if (strcmp(command, "go") == 0) {
      go(line);
    } else if (strcmp(command, "quit") == 0) {
      break;
    }
    fflush(stdout);  // Or the answer stays in a buffer, and the runner waits for it.
  }
  return 0;
}
