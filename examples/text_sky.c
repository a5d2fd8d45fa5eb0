/* Flies a built-in scene and draws its birds, from above, in text: text_sky [SCENE [STEPS]] */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <volery/volery.h>

enum { kColumns = 78, kRows = 24 };

static void check(volery_status status) {
  if (status == VOLERY_OK) return;
  (void)fprintf(stderr, "%s\n", volery_last_error());
  exit((int)status);
}

static void draw(volery_world* world) {
  size_t count = 0;
  size_t dimensions = 0;
  float size[3];
  const float* positions = NULL;
  check(volery_bird_count(world, &count));
  check(volery_dimensions(world, &dimensions));
  check(volery_world_size(world, size));
  check(volery_positions(world, &positions));

  size_t birds_in[kRows][kColumns] = {{0}};
  for (size_t bird = 0; bird < count; ++bird) {
    const float x = positions[bird * dimensions] / size[0] * kColumns;
    const float y = positions[bird * dimensions + 1] / size[1] * kRows;
    if (x >= 0 && x < kColumns && y >= 0 && y < kRows) ++birds_in[(int)y][(int)x];
  }
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const size_t birds = birds_in[row][column];
      putchar(birds < 4 ? " .:*"[birds] : '#');
    }
    putchar('\n');
  }
}

int main(int argc, char** argv) {
  volery_world* world = NULL;
  check(volery_create(argc > 1 ? argv[1] : "classic", 0, NULL, NULL, &world));
  check(volery_step(world, argc > 2 ? strtoll(argv[2], NULL, 10) : 600));
  draw(world);

  uint64_t hash = 0;
  check(volery_hash(world, &hash));
  printf("hash %016" PRIx64 "\n", hash);
  return (int)volery_destroy(world);
}
