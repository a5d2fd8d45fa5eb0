// The page's exports that open and change a world.
#include "exports.hpp"

#include <cstddef>
#include <utility>

#include "api/entry.hpp"
#include "api/settings.hpp"
#include "base/limits.hpp"
#include "page.hpp"
#include "play/controls.hpp"
#include "play/dropped_files.hpp"
#include "play/experiments.hpp"
#include "play/tables.hpp"
#include "play/tools.hpp"
#include "scene/text.hpp"

using namespace volery::core;

struct volery_setup {
  Setup setup;
};

namespace {

// With `birds`, these start in place of the setup's.
Status begin(volery_page& page, Result<Setup> setup, std::optional<BirdList> birds = {}) {
  VOLERY_TRY(setup);
  DefaultRuntime threads(1);
  Runtime runtime = threads.runtime();
  runtime.max_birds = kMaxPageBirds;
  runtime.max_birth_operations = kMaxPageBirthOperations;
  runtime.max_take_bytes = page.is_background ? 0 : std::size_t{32} << 20;
  Script script = setup->script();
  if (birds) script.birds = std::move(birds);
  Result<World> world = World::create(std::move(script), runtime);
  VOLERY_TRY(world);
  unregister_world(page.handle);
  page.handle =
      register_world(std::make_unique<HostedWorld>(std::move(threads), std::move(*world)));
  page.hosted = find_world(page.handle);
  page.session.begin(std::move(*setup));
  return {};
}

Status open(volery_page& page, Result<Script> script, bool fit) {
  VOLERY_TRY(script);
  return begin(page,
               Setup::of(std::move(*script), fit ? std::optional(page.window) : std::nullopt));
}

Status change(volery_page& page, const Result<Event>& event) {
  VOLERY_TRY(event);
  VOLERY_TRY(page.session.setup().change(page.world(), *event));
  // The event may have set view.fit.
  return page.session.setup().resize(page.world(), page.window);
}

// They wait here for the next call. As a member of the page, their code would be in every element.
DroppedFiles& dropped_files() {
  static DroppedFiles files;
  return files;
}

}  // namespace

volery_page* page_new(bool is_background) {
  auto* const page = new volery_page;
  page->is_background = is_background;
  if (is_background) page->session.hide_pointer();
  return page;
}

void page_free(volery_page* page) {
  unregister_world(page->handle);
  delete page;
}

volery_world* page_world(volery_page* page) { return page->handle; }

volery_status page_open(volery_page* page, const char* scene, const char* source, bool fit,
                        double* other_arithmetic) {
  Result<Script> script = *source == '\0' ? read_name_or_text(scene) : read_script(scene, source);
  const bool differs = script.ok() && script->scene.arithmetic != kArithmetic;
  *other_arithmetic = differs ? static_cast<double>(script->scene.arithmetic) : 0;
  return report(open(*page, std::move(script), fit));
}

volery_status page_open_with(volery_page* page, const char* scene, size_t count,
                             const volery_setting* settings, size_t array_count,
                             const volery_array* arrays) {
  const Result<std::vector<Setting>> overrides =
      read_settings({count, settings, array_count, arrays});
  if (!overrides.ok()) return report(overrides.error());
  return report(open(*page, read_name_or_text(scene, *overrides), true));
}

volery_status page_open_experiment(volery_page* page, size_t index) {
  return report(open(*page, script_of(experiments()[index]), true));
}

volery_status page_reseed(volery_page* page, double seed) {
  return report(begin(*page, page->session.setup().reseeded(seed)));
}

volery_status page_rewind(volery_page* page) { return report(begin(*page, page->session.setup())); }

volery_status page_take_over(volery_page* page) {
  return report(begin(*page, Setup::taken_over(page->world()), page->hosted->birds()));
}

volery_setup* page_copy_setup(volery_page* page) { return new volery_setup{page->session.setup()}; }

void page_free_setup(volery_setup* setup) { delete setup; }

volery_status page_return_to(volery_page* page, const volery_setup* setup, bool in_flight) {
  if (!in_flight || !page->session.setup().return_to(page->world(), setup->setup).ok()) {
    if (const Status begun = begin(*page, setup->setup); !begun.ok()) return report(begun);
  }
  // The window may have changed since.
  return report(page->session.setup().resize(page->world(), page->window));
}

void page_cover(volery_page* page, float right, float bottom, bool fills) {
  page->session.cover({right, bottom}, fills);
}

volery_status page_resize(volery_page* page, double window_width, double window_height, int width,
                          int height) {
  page->window = {window_width, window_height};
  const Status sized =
      page->session.resize({width, height, static_cast<float>(width / window_width)});
  if (!sized.ok() || page->handle == nullptr) return report(sized);
  return report(page->session.setup().resize(page->world(), page->window));
}

volery_status page_step(volery_page* page, double steps) {
  Status status;
  for (auto left = static_cast<std::int64_t>(steps); left > 0 && status.ok(); --left) {
    status = page->session.step(page->world());
  }
  return report(status);
}

volery_status page_step_part(volery_page* page, size_t* taken) {
  const Result<bool> part = page->session.step_part(page->world());
  if (!part.ok()) return report(page->step_error = part.error());
  *taken = *part ? 1 : 0;
  return report({});
}

double page_seconds_per_step(volery_page* page) {
  return double{page->scene().dt} / page->scene().view.playback_speed;
}

volery_status page_apply(volery_page* page, const char* event) {
  return report(change(*page, read_page_event(event)));
}

volery_status page_set_count(volery_page* page, const char* table, double count) {
  const Result<Address> address = parse_address(table);
  return report(address.ok() ? page->session.setup().set_count(page->world(), address->name, count)
                             : address.error());
}

volery_status page_set_speed(volery_page* page, float speed) {
  return report(change(*page, speed_event(page->scene(), speed)));
}

volery_status page_move_camera(volery_page* page, float around, float up, float zoom) {
  return report(
      change(*page, camera_event(page->scene(), around, up, zoom, page->session.middle())));
}

volery_status page_clear(volery_page* page) {
  return report(change(*page, clearing_event(page->scene())));
}

volery_status page_add_table(volery_page* page, const char* table, const char** added) {
  const Result<Address> stem = parse_address(table);
  if (!stem.ok()) return report(stem.error());
  const std::string name = unused_name(page->scene(), stem->table, std::string(stem->name));
  const Address address{stem->table, name};
  page->text = dotted(address);
  *added = page->text.c_str();
  return report(change(*page, new_table_event(page->scene(), address, page->session.middle())));
}

volery_status page_remove_table(volery_page* page, const char* table) {
  const Result<Address> address = parse_address(table);
  return report(address.ok() ? change(*page, removal_event(page->scene(), *address))
                             : address.error());
}

volery_status page_set_kind(volery_page* page, const char* table, const char* kind) {
  const Result<Address> address = parse_address(table);
  if (!address.ok()) return report(address.error());
  return report(
      change(*page, new_kind_event(page->scene(), *address, kind, page->session.middle())));
}

void page_add_mesh(volery_page* /*page*/, const char* name, const float* vertices,
                   size_t vertex_count, const uint32_t* corners, size_t corner_count) {
  FileMesh mesh{std::vector<Point>(vertex_count), {corners, corners + corner_count}};
  for (std::size_t number = 0; number < 3 * vertex_count; ++number)
    mesh.vertices[number / 3][number % 3] = vertices[number];
  dropped_files().add(name, std::move(mesh));
}

void page_add_image(volery_page* /*page*/, const char* name, const uint8_t* bytes, size_t width,
                    size_t height, size_t channels, size_t sample_bytes) {
  const uint8_t* const end = bytes + width * height * channels * sample_bytes;
  dropped_files().add(name, FileImage{width, height, channels, sample_bytes, {bytes, end}});
}

volery_status page_cook_scene(volery_page* page, const char* scene, const char* source,
                              const char** cooked) {
  DroppedFiles files = std::exchange(dropped_files(), {});
  const Result<Script> script = read_script(scene, source, {}, &files);
  if (!script.ok()) return report(script.error());
  page->text = write_script(*script);
  *cooked = page->text.c_str();
  return report({});
}

volery_status page_place_file(volery_page* page, const char* name) {
  DroppedFiles files = std::exchange(dropped_files(), {});
  return report(change(*page, files.event_for(name, page->scene(), page->session.middle())));
}

volery_status page_begin_exposure(volery_page* page, double seconds, int stamps, float birds) {
  Result<LongExposure> exposure = page->session.expose(page->world(), seconds, stamps, birds);
  if (!exposure.ok()) return report(exposure.error());
  page->exposure.emplace(std::move(*exposure));
  return report({});
}

volery_status page_work_on_exposure(volery_page* page, double* done) {
  const Result<double> share = page->exposure->work();
  if (!share.ok()) return report(share.error());
  *done = *share;
  return report({});
}

void page_end_exposure(volery_page* page) { page->exposure.reset(); }

void page_birds_replaced(volery_page* page) { page->session.birds_replaced(page->world()); }

void page_touch(volery_page* page, int touch, float x, float y) {
  page->session.touch(static_cast<Touch>(touch), {x, y});
}

void page_avoid(volery_page* page, const float* rectangles, size_t count) {
  page->session.avoid(page->world(), {reinterpret_cast<const Rectangle*>(rectangles), count});
}

volery_status page_tap(volery_page* page, int tap, float x, float y) {
  return report(page->session.tap(page->world(), static_cast<Tap>(tap), {x, y}));
}

void page_start_wall(volery_page* page, float x, float y) {
  page->session.start_wall(page->world(), {x, y});
}

volery_status page_drag_wall(volery_page* page, float x, float y) {
  return report(page->session.drag_wall(page->world(), {x, y}));
}

volery_status page_gust(volery_page* page) {
  return report(page->session.gust_amid_birds(page->world()));
}

void page_stop_inspecting(volery_page* page) { page->session.stop_inspecting(); }
