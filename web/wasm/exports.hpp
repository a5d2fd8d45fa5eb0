// What the page's module exports beside the C interface. Private: they change with the page.
// The build exports those functions, of these and of volery.h, that web/src/engine/exports.ts
// names.
#pragma once

#include "volery/volery.h"

extern "C" {

// One world at a time, with its picture and its pointer. It lasts as long as the module. All but
// page_resize() and the two page_open functions need a world to be open.
struct volery_page;

VOLERY_API volery_page* page_new(void);
// For the C interface. Opening and reseeding replace it.
VOLERY_API volery_world* page_world(volery_page* page);

// `scene` is a built-in name, or TOML text that `source` names in errors. Unless `fit` is set, it
// stays as written. Gives the number of the arithmetic that it was made with, or 0 for this one.
VOLERY_API volery_status page_open(volery_page* page, const char* scene, const char* source,
                                   bool fit, double* other_arithmetic);
VOLERY_API volery_status page_open_experiment(volery_page* page, size_t index);
VOLERY_API volery_status page_reseed(volery_page* page, double seed);

// The window in CSS pixels, and its picture in device pixels.
VOLERY_API volery_status page_resize(volery_page* page, double window_width, double window_height,
                                     int width, int height);

VOLERY_API volery_status page_step(volery_page* page, double steps);
VOLERY_API double page_seconds_per_step(volery_page* page);

// Unlike those of the C interface, these changes outlast a reseed.
VOLERY_API volery_status page_apply(volery_page* page, const char* event);
VOLERY_API volery_status page_set_count(volery_page* page, int count);
VOLERY_API volery_status page_set_speed(volery_page* page, float speed);
VOLERY_API volery_status page_move_camera(volery_page* page, float around, float up, float zoom);
VOLERY_API volery_status page_clear(volery_page* page);
VOLERY_API void page_birds_replaced(volery_page* page);

// `touch` is a Touch and `tap` a Tap; x and y are device pixels.
VOLERY_API void page_touch(volery_page* page, int touch, float x, float y);
VOLERY_API volery_status page_tap(volery_page* page, int tap, float x, float y);
VOLERY_API volery_status page_gust(volery_page* page);
VOLERY_API void page_stop_inspecting(volery_page* page);

// A Picture as 32-bit words, in the order that web/src/engine/picture.ts reads them.
VOLERY_API const uint32_t* page_paint(volery_page* page, float behind);

// Text, valid until the next of these calls. The scene is TOML; web/src/engine/reports.ts gives the
// form of the rest, which are JSON.
VOLERY_API const char* page_scene_text(volery_page* page, bool commented);
VOLERY_API const char* page_catalog(volery_page* page);
VOLERY_API const char* page_readouts(volery_page* page);
VOLERY_API const char* page_keys(volery_page* page, const char* table);
}
