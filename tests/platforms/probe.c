/* The engine with no command line around it, for platforms that have only the engine.
 *
 *   volery_probe scenes | simd                                   names, one a line
 *   volery_probe hash SIMD THREADS STEPS SCENE [KEY=VALUE...]    the hash after that many steps
 *   volery_probe take SIMD THREADS STEPS SCENE [KEY=VALUE...]    the take
 *
 * SCENE is a built-in name, a .toml file or a .snapshot file. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "volery/volery.h"

enum { kFirstSetting = 6, kMostSettings = 16, kMostBytes = 1 << 20 };

static int list(const char* (*name_at)(size_t)) {
  for (size_t index = 0; name_at(index) != NULL; ++index) puts(name_at(index));
  return 0;
}

static volery_status create(const char* scene, size_t count, const volery_setting* settings,
                            const volery_options* options, volery_world** world) {
  static char bytes[kMostBytes + 1];
  FILE* file = strchr(scene, '.') != NULL ? fopen(scene, "rb") : NULL;
  if (file == NULL) return volery_create(scene, count, settings, options, world);
  const size_t size = fread(bytes, 1, kMostBytes, file);
  (void)fclose(file);
  if (strstr(scene, ".snapshot") == NULL)
    return volery_create(bytes, count, settings, options, world);
  return volery_create_from_snapshot(bytes, size, options, world);
}

static volery_status print_hash(const volery_world* world) {
  uint64_t hash = 0;
  const volery_status status = volery_hash(world, &hash);
  if (status == VOLERY_OK) printf("%016" PRIx64 "\n", hash);
  return status;
}

static volery_status print_take(volery_world* world) {
  const char* toml = NULL;
  const volery_status status = volery_take_text(world, &toml);
  if (status == VOLERY_OK) puts(toml);
  return status;
}

int main(int count, char** words) {
  if (count == 2 && strcmp(words[1], "scenes") == 0) return list(volery_scene_name);
  if (count == 2 && strcmp(words[1], "simd") == 0) return list(volery_simd_name);
  if (count < kFirstSetting || count > kFirstSetting + kMostSettings) return VOLERY_BAD_INPUT;

  volery_setting settings[kMostSettings];
  for (int word = kFirstSetting; word < count; ++word) {
    char* equals = strchr(words[word], '=');
    if (equals == NULL) return VOLERY_BAD_INPUT;
    *equals = '\0';
    settings[word - kFirstSetting] = (volery_setting){.key = words[word], .text = equals + 1};
  }

  const volery_options options = {.size = sizeof options,
                                  .threads = strtoul(words[3], NULL, 10),
                                  .simd = words[2],
                                  .max_take_bytes = kMostBytes};
  volery_world* world = NULL;
  volery_status status =
      create(words[5], (size_t)count - kFirstSetting, settings, &options, &world);
  if (status == VOLERY_OK) status = volery_step(world, strtoll(words[4], NULL, 10));
  if (status == VOLERY_OK) {
    status = strcmp(words[1], "take") == 0 ? print_take(world) : print_hash(world);
  }
  if (status != VOLERY_OK) (void)fprintf(stderr, "%s\n", volery_last_error());
  volery_destroy(world);
  return (int)status;
}
