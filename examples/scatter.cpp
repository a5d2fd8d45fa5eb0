// A game loop with SDL2. You are the hawk: it follows the mouse, and catches the birds that it
// touches. Hold a button to shriek.
//
//   scatter            play
//   scatter FILE.bmp   let the hawk fly by itself for a while, and save the last frame
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include <volery/volery.hpp>

namespace {

constexpr int kWidth = 1200, kHeight = 800;  // a unit of the world is a pixel
constexpr double kDt = 1.0 / 60;
constexpr float kHawkSpeed = 7;  // pixels in a step
constexpr float kReach = 14, kEarshot = 260, kShriek = 4000;

struct Game {
  volery::World world = *volery::World::create("", {{"dt", kDt},
                                                    {"world.size", {kWidth, kHeight}},
                                                    {"flock.count", 1500},
                                                    {"flock.view_radius", 45},
                                                    {"flock.separation_radius", 14},
                                                    {"flock.max_force", 1200},
                                                    {"fields.hawk.position", {0, 0}},
                                                    {"fields.hawk.radius", 170},
                                                    {"fields.hawk.strength", 12}});
  SDL_FPoint hawk{kWidth / 2.0F, kHeight / 2.0F}, heading{1, 0};
  std::size_t caught = 0;

  void step(SDL_FPoint goal, bool shrieks) {
    const SDL_FPoint way{goal.x - hawk.x, goal.y - hawk.y};
    if (const float far = std::hypot(way.x, way.y); far > kHawkSpeed) {
      heading = {way.x / far, way.y / far};
      hawk = {hawk.x + heading.x * kHawkSpeed, hawk.y + heading.y * kHawkSpeed};
    }
    world.move("fields.hawk", {hawk.x, hawk.y}).or_abort();
    if (shrieks) shriek();
    const auto prey = *world.birds_near({hawk.x, hawk.y}, kReach);
    world.remove_birds(prey).or_abort();
    caught += prey.size();
    world.step().or_abort();
  }

  // Steers every bird within earshot away, the shortest way around the wrapped world.
  void shriek() {
    const auto ids = *world.birds_near({hawk.x, hawk.y}, kEarshot);
    std::vector<float> forces;
    for (const auto id : ids) {
      const auto at = world.positions().subspan(*world.index_of(id) * 2);
      forces.push_back(std::remainder(at[0] - hawk.x, float{kWidth}) * kShriek / kEarshot);
      forces.push_back(std::remainder(at[1] - hawk.y, float{kHeight}) * kShriek / kEarshot);
    }
    world.steer(ids, forces).or_abort();
  }
};

// Two triangles: an arrowhead with swept wings.
void add_bird(std::vector<SDL_Vertex>& mesh, SDL_FPoint at, SDL_FPoint way, float size,
              SDL_Color color) {
  const float scale = size / std::hypot(way.x, way.y);
  const auto corner = [&](float ahead, float aside) {
    const SDL_FPoint spot{at.x + (way.x * ahead - way.y * aside) * scale,
                          at.y + (way.y * ahead + way.x * aside) * scale};
    return SDL_Vertex{spot, color, {}};
  };
  for (const float side : {-0.7F, 0.7F}) {
    mesh.insert(mesh.end(), {corner(1, 0), corner(-0.8F, side), corner(-0.3F, 0)});
  }
}

void draw(SDL_Renderer* renderer, const Game& game) {
  const auto at = game.world.positions();
  const auto way = game.world.velocities();
  std::vector<SDL_Vertex> mesh;
  for (std::size_t x = 0; x < at.size(); x += 2) {
    add_bird(mesh, {at[x], at[x + 1]}, {way[x], way[x + 1]}, 6, {215, 225, 245, 255});
  }
  add_bird(mesh, game.hawk, game.heading, 20, {255, 150, 60, 255});
  SDL_SetRenderDrawColor(renderer, 18, 24, 44, 255);
  SDL_RenderClear(renderer);
  SDL_RenderGeometry(renderer, nullptr, mesh.data(), static_cast<int>(mesh.size()), nullptr, 0);
}

int fail() {
  (void)std::fprintf(stderr, "%s\n", SDL_GetError());
  return 1;
}

int play(Game& game) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_CreateWindowAndRenderer(kWidth, kHeight, 0, &window, &renderer) != 0) return fail();
  double flown = 0;  // the flock keeps its own pace at any frame rate
  while (!SDL_QuitRequested()) {
    SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
    int x = 0, y = 0;
    const bool pressed = SDL_GetMouseState(&x, &y) != 0;
    const double now = static_cast<double>(SDL_GetTicks64()) / 1000;
    flown = std::max(flown, now - 0.1);  // and skips what a long pause has cost
    while (flown < now) {
      game.step({static_cast<float>(x), static_cast<float>(y)}, pressed);
      flown += kDt;
    }
    SDL_SetWindowTitle(window, (std::to_string(game.caught) + " caught").c_str());
    draw(renderer, game);
    SDL_RenderPresent(renderer);
  }
  SDL_Quit();
  return 0;
}

int fly_alone(Game& game, const char* file) {
  for (int step = 0; step < 420; ++step) {
    const float turn = static_cast<float>(step) / 55;
    game.step({600 + 330 * std::cos(turn), 400 + 200 * std::sin(turn)}, step % 200 > 180);
  }
  SDL_Surface* frame = SDL_CreateRGBSurface(0, kWidth, kHeight, 32, 0, 0, 0, 0);
  SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(frame);
  if (renderer == nullptr) return fail();
  draw(renderer, game);
  SDL_RenderPresent(renderer);
  if (SDL_SaveBMP(frame, file) != 0) return fail();
  SDL_DestroyRenderer(renderer);
  SDL_FreeSurface(frame);
  std::printf("%zu caught, %zu left\n", game.caught, game.world.bird_count());
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  Game game;
  return argc > 1 ? fly_alone(game, argv[1]) : play(game);
}
