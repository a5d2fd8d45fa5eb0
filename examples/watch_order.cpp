// Watches order arise in a built-in scene, for 600 steps: watch_order [SCENE]
#include <cinttypes>
#include <cstdio>
#include <string>

#include <volery/volery.hpp>

int main(int argc, char** argv) {
  auto world = volery::World::create(argc > 1 ? argv[1] : "classic");
  if (!world) {
    (void)std::fprintf(stderr, "%s\n", world.message().c_str());
    return world.code();
  }
  std::puts("seconds  groups  polarization");
  while (world->steps_taken() < 600) {
    world->step(30).or_abort();
    const double order = *world->measure("polarization");
    const std::string bar(static_cast<std::size_t>(order * 50), '#');
    std::printf("%7.1f  %6.0f  %.2f %s\n", world->seconds(), *world->measure("groups"), order,
                bar.c_str());
  }
  std::printf("hash %016" PRIx64 "\n", world->hash());
}
