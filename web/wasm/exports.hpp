// What the page's module exports beside the C interface. Private: they change with the page.
// web/src/engine/exports.ts declares them for TypeScript.
#pragma once

#include "volery/volery.h"

// CMakeLists.txt finds the names to export by this mark.
#define PAGE_EXPORT(name) name

extern "C" {

// A list that holds the key's value, or is empty if the key is not set.
volery_status PAGE_EXPORT(json_value)(volery_world* world, const char* key, const char** json);
// The names of the measures.
volery_status PAGE_EXPORT(json_measures)(volery_world* world, const char** json);

// An Instances. An update gives their count, and the addresses of their matrices, phases, flapping
// and ids. A null species stands for all.
struct volery_instances;
volery_instances* PAGE_EXPORT(instances_new)(void);
void PAGE_EXPORT(instances_free)(volery_instances* instances);
volery_status PAGE_EXPORT(instances_update)(volery_instances* instances, volery_world* world,
                                            const char* species, float lag, size_t* count,
                                            const void* const** arrays);

// One world at a time, with its picture and its pointer. All but page_free(), page_resize() and the
// page_open functions need a world to be open.
struct volery_page;
// A copy of how a page was set up, for undo.
struct volery_setup;

// A site's background keeps no take, and draws no ring around the pointer.
volery_page* PAGE_EXPORT(page_new)(bool is_background);
void PAGE_EXPORT(page_free)(volery_page* page);
// For the C interface. Opening and reseeding replace it.
volery_world* PAGE_EXPORT(page_world)(volery_page* page);

// `scene` is a built-in name, or TOML text that `source` names in errors. Unless `fit` is set, it
// stays as written. Gives the number of the arithmetic that it was made with, or 0 for this one.
volery_status PAGE_EXPORT(page_open)(volery_page* page, const char* scene, const char* source,
                                     bool fit, double* other_arithmetic);
// As volery_create_with_arrays() takes them, and fitted to the window.
volery_status PAGE_EXPORT(page_open_with)(volery_page* page, const char* scene, size_t count,
                                          const volery_setting* settings, size_t array_count,
                                          const volery_array* arrays);
volery_status PAGE_EXPORT(page_open_experiment)(volery_page* page, size_t index);
volery_status PAGE_EXPORT(page_reseed)(volery_page* page, double seed);
// The same flight from step 0.
volery_status PAGE_EXPORT(page_rewind)(volery_page* page);
// A new flight from the present birds and settings, with no timeline.
volery_status PAGE_EXPORT(page_take_over)(volery_page* page);

volery_setup* PAGE_EXPORT(page_copy_setup)(volery_page* page);
void PAGE_EXPORT(page_free_setup)(volery_setup* setup);
// With `in_flight` the birds fly on if they can; otherwise the flight starts again.
volery_status PAGE_EXPORT(page_return_to)(volery_page* page, const volery_setup* setup,
                                          bool in_flight);

// The window in CSS pixels, and its picture in device pixels.
volery_status PAGE_EXPORT(page_resize)(volery_page* page, double window_width, double window_height,
                                       int width, int height);
// As Framing::cover().
void PAGE_EXPORT(page_cover)(volery_page* page, float right, float bottom, bool fills);

volery_status PAGE_EXPORT(page_step)(volery_page* page, double steps);
// Works on the next step for a short while, and gives 1 once it is taken, or else 0.
volery_status PAGE_EXPORT(page_step_part)(volery_page* page, size_t* taken);
double PAGE_EXPORT(page_seconds_per_step)(volery_page* page);

// Unlike those of the C interface, these changes outlast a reseed.
volery_status PAGE_EXPORT(page_apply)(volery_page* page, const char* event);
volery_status PAGE_EXPORT(page_set_speed)(volery_page* page, float speed);
volery_status PAGE_EXPORT(page_move_camera)(volery_page* page, float around, float up, float zoom);
volery_status PAGE_EXPORT(page_clear)(volery_page* page);
// `table` is dotted. A new one is named after it, with a number if that name is taken.
volery_status PAGE_EXPORT(page_add_table)(volery_page* page, const char* table, const char** added);
volery_status PAGE_EXPORT(page_set_count)(volery_page* page, const char* table, double count);
volery_status PAGE_EXPORT(page_remove_table)(volery_page* page, const char* table);
volery_status PAGE_EXPORT(page_set_kind)(volery_page* page, const char* table, const char* kind);
void PAGE_EXPORT(page_birds_replaced)(volery_page* page);

// Decoded files, as src/cook/contents.hpp describes them. Either of the next two calls uses them
// up.
void PAGE_EXPORT(page_add_mesh)(volery_page* page, const char* name, const float* vertices,
                                size_t vertex_count, const uint32_t* corners, size_t corner_count);
void PAGE_EXPORT(page_add_image)(volery_page* page, const char* name, const uint8_t* bytes,
                                 size_t width, size_t height, size_t channels, size_t sample_bytes);
// Gives the scene's text with numbers in place of its files.
volery_status PAGE_EXPORT(page_cook_scene)(volery_page* page, const char* scene, const char* source,
                                           const char** cooked);
volery_status PAGE_EXPORT(page_place_file)(volery_page* page, const char* name);

// As in play/looks.hpp and play/word.hpp. `event` is TOML, and gets what it takes to be seen.
volery_status PAGE_EXPORT(page_take_look)(volery_page* page, size_t index);
volery_status PAGE_EXPORT(page_choose)(volery_page* page, const char* event);
volery_status PAGE_EXPORT(page_spell)(volery_page* page, const char* text);

// `touch` is a Touch and `tap` a Tap; x and y are device pixels.
void PAGE_EXPORT(page_touch)(volery_page* page, int touch, float x, float y);
// As Session::avoid(), with four numbers for each rectangle.
void PAGE_EXPORT(page_avoid)(volery_page* page, const float* rectangles, size_t count);
volery_status PAGE_EXPORT(page_tap)(volery_page* page, int tap, float x, float y);
void PAGE_EXPORT(page_start_wall)(volery_page* page, float x, float y);
volery_status PAGE_EXPORT(page_drag_wall)(volery_page* page, float x, float y);
volery_status PAGE_EXPORT(page_gust)(volery_page* page);
void PAGE_EXPORT(page_stop_inspecting)(volery_page* page);

// A Picture as 32-bit words, in the order that web/src/engine/picture.ts reads them.
const uint32_t* PAGE_EXPORT(page_paint)(volery_page* page, float behind);

// A LongExposure, in place of any earlier one. Work on it until the share that is done is 1, paint
// it once, and end it.
volery_status PAGE_EXPORT(page_begin_exposure)(volery_page* page, double seconds, int stamps,
                                               float birds);
volery_status PAGE_EXPORT(page_work_on_exposure)(volery_page* page, double* done);
const uint32_t* PAGE_EXPORT(page_paint_exposure)(volery_page* page);
void PAGE_EXPORT(page_end_exposure)(volery_page* page);

// Text, valid until the next of these calls. The scene is TOML, in the style 0 (plain), 1
// (commented) or 2 (brief). web/src/engine/reports.ts gives the form of the rest, which are JSON.
const char* PAGE_EXPORT(page_scene_text)(volery_page* page, int style);
const char* PAGE_EXPORT(page_changes_to)(volery_page* page, const char* built_in);
const char* PAGE_EXPORT(page_catalog)(volery_page* page);
const char* PAGE_EXPORT(page_look)(volery_page* page);
const char* PAGE_EXPORT(page_readouts)(volery_page* page);
const char* PAGE_EXPORT(page_keys)(volery_page* page, const char* table);
// Why the species in that table could not fly by the rule.
const char* PAGE_EXPORT(page_advise_on_rule)(volery_page* page, const char* table,
                                             const char* rule);
// After page_step_part() has failed: as Session::recover().
const char* PAGE_EXPORT(page_recover)(volery_page* page);
}
