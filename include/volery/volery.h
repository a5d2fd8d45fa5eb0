/* Volery's C interface (C99). volery.hpp offers the same in C++.
 *
 * A world may be used by one thread at a time, and different worlds by different threads. A call
 * that fails returns its status and leaves a message for volery_last_error(). Text is UTF-8 and
 * ends in a zero. No pointer may be null unless its comment says so, or it is an array of 0 items.
 *
 * A point is x, y and, in a 3D world, z. An array of points holds each in turn. Lengths are in the
 * scene's unit, and times in seconds. */
#ifndef VOLERY_VOLERY_H
#define VOLERY_VOLERY_H

#include <stddef.h>
#include <stdint.h>

/* On Windows, a host of the static library defines VOLERY_STATIC. */
#if !defined(_WIN32)
#define VOLERY_API __attribute__((visibility("default")))
#elif defined(VOLERY_BUILDING)
#define VOLERY_API __declspec(dllexport)
#elif defined(VOLERY_STATIC)
#define VOLERY_API
#else
#define VOLERY_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* --- Basics --- */

/* A running simulation: a scene, its birds and its clock. Handles are never reused, so a call with
 * that of a destroyed world returns an error. */
typedef struct volery_world volery_world;

/* What every function that can fail returns. */
typedef enum volery_status {
  VOLERY_OK = 0,
  VOLERY_FAILURE = 1,  /* of the system, such as no memory */
  VOLERY_BAD_INPUT = 2 /* the caller can fix it; includes input past a limit */
} volery_status;

/* The message of the last call that failed on this thread. Valid until the next one fails. */
VOLERY_API const char* volery_last_error(void);

/* The release, as in "1.2.3". */
VOLERY_API const char* volery_version(void);

/* The name of a built-in scene, counted from 0, which is the default. Null past the last. */
VOLERY_API const char* volery_scene_name(size_t index);

/* The name of a set of vector instructions that this CPU runs, the fastest first. Null past the
 * last. */
VOLERY_API const char* volery_simd_name(size_t index);

/* --- Creating a world --- */

/* One key of a scene, and its value in one of three forms:
 *
 *   {.key = "flock.count", .number = 500}
 *   {.key = "world.size", .point = size, .dimensions = 2}
 *   {.key = "world.edges", .text = "bounce"} */
typedef struct volery_setting {
  const char* key;
  double number;      /* used if point and text are null */
  const float* point; /* of `dimensions` numbers */
  size_t dimensions;  /* 2 or 3 */
  const char* text;   /* a bare word, or any value as TOML: "true", "['hawk']" */
} volery_setting;

/* A key whose value is rows of numbers, such as a mesh's vertices or a terrain's heights. They are
 * copied, row by row, from one of the two pointers:
 *
 *   {.key = "obstacles.rock.vertices", .rows = 8, .columns = 3, .numbers = corners}
 *   {.key = "obstacles.rock.triangles", .rows = 12, .columns = 3, .indices = faces} */
typedef struct volery_array {
  const char* key;
  size_t rows;
  size_t columns;
  const float* numbers;
  const uint32_t* indices; /* used if numbers is null */
} volery_array;

/* One batch of a step's work. */
typedef void (*volery_task)(void* task_context, size_t index);

/* Lets your own job system run the steps. It must call task(task_context, i) once for each i below
 * count, in any order and on any threads, and return when all have ended. */
typedef void (*volery_parallel_for)(void* host_context, size_t count, volery_task task,
                                    void* task_context);

/* Resources and limits of a world; none changes a flight. Zero is every field's default:
 *
 *   volery_options options = {.size = sizeof options, .threads = 1};
 *
 * Later releases add fields at the end only. */
typedef struct volery_options {
  size_t size;                      /* of this struct, in bytes */
  size_t threads;                   /* 0: all cores; for parallel_for, how many it has */
  const char* simd;                 /* one of volery_simd_name(); null: the fastest */
  volery_parallel_for parallel_for; /* null: the world starts threads of its own */
  void* host_context;               /* for parallel_for; must outlive the world */
  size_t max_birds;                 /* lowers the limit of 100 million */
  size_t max_take_bytes;            /* above 0: records a take, which ends at this size */
  const char* device;               /* where steps run: "cpu", or "gpu" in a build with CUDA */
} volery_options;

/* Makes a world. `scene` is a built-in name or TOML text; "" leaves every key at its default. The
 * `count` settings override its keys. `options` may be null. On failure `*world` is null. */
VOLERY_API volery_status volery_create(const char* scene, size_t count,
                                       const volery_setting* settings,
                                       const volery_options* options, volery_world** world);

/* Like volery_create(), with further keys from arrays. */
VOLERY_API volery_status volery_create_with_arrays(const char* scene, size_t count,
                                                   const volery_setting* settings,
                                                   size_t array_count, const volery_array* arrays,
                                                   const volery_options* options,
                                                   volery_world** world);

/* Makes a world from the bytes of volery_save(), on any platform. `options` may be null. */
VOLERY_API volery_status volery_create_from_snapshot(const void* snapshot, size_t size,
                                                     const volery_options* options,
                                                     volery_world** world);

/* Frees the world and every array that it has handed out. `world` may be null. */
VOLERY_API volery_status volery_destroy(volery_world* world);

/* --- Changing a world --- */

/* Apart from steps, a change that fails has no effect. */

/* Takes so many steps, each of the scene's dt; this is a count, not seconds. Stops early if an
 * event of the scene's timeline fails; the next call goes on without it. */
VOLERY_API volery_status volery_step(volery_world* world, int64_t steps);

/* Sets keys. One with a new name, such as "fields.player.position", creates its table. */
VOLERY_API volery_status volery_set(volery_world* world, size_t count,
                                    const volery_setting* settings);

/* Like volery_set(), with further keys from arrays, all in one change. */
VOLERY_API volery_status volery_set_with_arrays(volery_world* world, size_t count,
                                                const volery_setting* settings, size_t array_count,
                                                const volery_array* arrays);

/* Removes a named table, such as "fields.player", or resets a single key to its default. */
VOLERY_API volery_status volery_remove(volery_world* world, const char* name);

/* Moves "fields.NAME" or "obstacles.NAME", which must exist. A capsule's other end follows. */
VOLERY_API volery_status volery_move(volery_world* world, const char* name, const float* position);

/* Applies an event now. `event` is the TOML of an `[[events]]` table without a step, such as
 * `set = { "flock.cohesion" = 3 }`. With a line such as `over = 2`, its numbers, points and colors
 * glide for so many seconds. */
VOLERY_API volery_status volery_apply(volery_world* world, const char* event);

/* Starts over with new birds: all are of the species "flock", and ids count from 0 again. Null
 * velocities are drawn from the seed. */
VOLERY_API volery_status volery_set_birds(volery_world* world, size_t count, const float* positions,
                                          const float* velocities);

/* Adds birds. A null species is "flock", and null velocities are drawn from the seed. The birds get
 * the next ids, in order, so they come last when read; a removed bird's id is not used again.
 * `first_id` may be null. */
VOLERY_API volery_status volery_add_birds(volery_world* world, const char* species, size_t count,
                                          const float* positions, const float* velocities,
                                          uint32_t* first_id);

/* Removes the birds with these ids. The others keep theirs. */
VOLERY_API volery_status volery_remove_birds(volery_world* world, size_t count,
                                             const uint32_t* ids);

/* Moves birds, which keep their ids and memories; with null velocities, their velocities too. Null
 * ids stand for all birds in id order. One that is put into an obstacle is moved out of it. */
VOLERY_API volery_status volery_place_birds(volery_world* world, size_t count, const uint32_t* ids,
                                            const float* positions, const float* velocities);

/* Gives each of these birds a force, in length/s^2, for the next step only. Like a field's, it is
 * added to the bird's own forces, and the model limits the sum. Null ids stand for all birds in
 * id order. A call visits every bird, so gather a frame's forces into few calls. */
VOLERY_API volery_status volery_steer(volery_world* world, size_t count, const uint32_t* ids,
                                      const float* forces);

/* Replaces the world's state with the snapshot's, and keeps its options and threads. Its take is
 * rewound too if the snapshot was saved earlier in this flight, and ends otherwise. */
VOLERY_API volery_status volery_restore(volery_world* world, const void* snapshot, size_t size);

/* --- Reading a world --- */

/* The number of birds, of all species. */
VOLERY_API volery_status volery_bird_count(const volery_world* world, size_t* count);

/* The world's number of dimensions: 2 or 3. */
VOLERY_API volery_status volery_dimensions(const volery_world* world, size_t* dimensions);

/* The number of steps since the start of the flight. */
VOLERY_API volery_status volery_steps_taken(const volery_world* world, int64_t* steps);

/* The seconds of flight so far: the sum of every step's dt. */
VOLERY_API volery_status volery_seconds(const volery_world* world, double* seconds);

/* Writes one point: the world's lengths, from the low corner that is the key world.origin. */
VOLERY_API volery_status volery_world_size(const volery_world* world, float* size);

/* A hash of all ids, positions and velocities in id order. It is the same on every platform. */
VOLERY_API volery_status volery_hash(const volery_world* world, uint64_t* hash);

/* One measure of the birds, by its name, such as "polarization" or "spacing". It is NaN where it is
 * undefined for these birds. */
VOLERY_API volery_status volery_measure(volery_world* world, const char* name, double* value);

/* --- Reading the birds --- */

/* These arrays are in id order. The world owns them, and they are valid until it is next changed by
 * any call but volery_steer(). */

/* Each bird's id, in rising order. */
VOLERY_API volery_status volery_ids(volery_world* world, const uint32_t** ids);

/* Each bird's position, as an array of points. */
VOLERY_API volery_status volery_positions(volery_world* world, const float** positions);

/* Each bird's velocity in length/s, as an array of points. */
VOLERY_API volery_status volery_velocities(volery_world* world, const float** velocities);

/* Each bird's species, as a number for volery_species_name(). */
VOLERY_API volery_status volery_species(volery_world* world, const uint8_t** species);

/* The name of a number in volery_species(), valid as long as that array: 0 is "flock", and the
 * others follow by name, so a new species may shift them. Null past the last. */
VOLERY_API volery_status volery_species_name(volery_world* world, size_t species,
                                             const char** name);

/* A bird's index in those arrays. Fails if no bird has that id. */
VOLERY_API volery_status volery_index_of(volery_world* world, uint32_t id, size_t* index);

/* --- Outcomes --- */

/* What can happen to a bird. Later releases add kinds at the end, so skip unknown ones. */
typedef enum volery_outcome_kind {
  VOLERY_OUTCOME_ATTACK = 0,  /* the hunter `id` begins to chase `other` */
  VOLERY_OUTCOME_STRIKE = 1,  /* it reaches `other`, and breaks off */
  VOLERY_OUTCOME_CATCH = 2,   /* it catches `other`, which is gone after that step */
  VOLERY_OUTCOME_LAND = 3,    /* the bird `id` sits down on a perch */
  VOLERY_OUTCOME_TAKE_OFF = 4 /* it leaves the perch */
} volery_outcome_kind;

/* Something that happened to a bird in a step. The step, time and position are as that step began,
 * so the first step is 0. */
typedef struct volery_outcome {
  int64_t step;
  double time;
  uint32_t kind; /* a volery_outcome_kind */
  uint32_t id;
  uint32_t other;
  float position[3]; /* of the bird `id`; z is 0 in a 2D world */
} volery_outcome;

/* The name of a kind of outcome, such as "attack". Null past the last kind. */
VOLERY_API const char* volery_outcome_name(uint32_t kind);

/* The outcomes of all steps that the last volery_step() took, ordered by step, id and kind. The
 * world owns the array. It is valid until the next volery_step() or volery_restore(), which empties
 * it, so you may change the world as you go through it. Fails if several steps had more than a
 * million outcomes in all; the flight is not affected. */
VOLERY_API volery_status volery_outcomes(const volery_world* world, size_t* count,
                                         const volery_outcome** outcomes);

/* --- Drawing --- */

/* The world owns what each of these functions returns, until that one is called on it again. */

/* Which axis points up in your renderer. */
typedef enum volery_up {
  VOLERY_Z_UP = 0, /* The world's own axes. A model faces +x, with its back toward +z. */
  VOLERY_Y_UP = 1  /* As glTF: (x, y, z) becomes (x, z, -y). A model faces +z, its back +y. */
} volery_up;

/* A matrix for each bird of the species, or with null for all, in id order. Each is 16 numbers,
 * column by column, and turns, banks and places a model without scaling it. The birds are as they
 * were `lag` seconds ago, from 0 to dt; beyond those they fly straight on. `up` is a volery_up. */
VOLERY_API volery_status volery_transforms(volery_world* world, const char* species, double lag,
                                           uint32_t up, size_t* count, const float** matrices);

/* What a bird is doing. Later releases add states at the end; take unknown ones for flying. */
typedef enum volery_state {
  VOLERY_STATE_FLYING = 0,
  VOLERY_STATE_PERCHED = 1,
  VOLERY_STATE_ATTACKING = 2, /* a hunter that has a target */
  VOLERY_STATE_RESTING = 3    /* a hunter that draws away after an attack */
} volery_state;

/* The name of a state, such as "flying". Null past the last state. */
VOLERY_API const char* volery_state_name(uint32_t state);

/* What a bird's animation needs. Volery's own pictures show the same. */
typedef struct volery_pose {
  uint32_t id;
  uint32_t state; /* a volery_state */
  float phase;    /* of the wings' or the tail's beat, from 0 to 1: highest at 1/4, lowest at 3/4 */
  float flapping; /* the beat's strength, from 0 in a glide to 1; above 0.5 for fish */
  float bank;     /* radians, right wing down; the bird's matrix holds it already */
} volery_pose;

/* A pose for each bird, for the same birds and moment as volery_transforms(). */
VOLERY_API volery_status volery_poses(volery_world* world, const char* species, double lag,
                                      size_t* count, const volery_pose** poses);

/* --- Keys, neighbors and snapshots --- */

/* The world owns what each of these functions returns, until that one is called on it again. */

/* The value of a key. An optional one that is not set has neither number, numbers nor text. */
typedef struct volery_value {
  double number;        /* of a number; 1 or 0 for true or false; else NaN */
  const float* numbers; /* of a point, which is one row, or of several rows; else null */
  size_t rows;
  size_t columns;
  const char* text; /* of a word or a rule; a list of names as TOML; else null */
} volery_value;

/* One key as it stands now, such as "flock.count" or "obstacles.boat.position". */
VOLERY_API volery_status volery_get(volery_world* world, const char* key, volery_value* value);

/* Whom each bird heeds as it stands, after its radius, field of view and count of neighbors. Those
 * of the bird with the index i are `ids[starts[i]]` up to `ids[starts[i + 1] - 1]`, in id order.
 * Fails if all lists together hold more than 200 million. */
VOLERY_API volery_status volery_neighbors(volery_world* world, const uint32_t** starts,
                                          const uint32_t** ids);

/* A memory of the birds' rules, in id order. Each bird has `columns` numbers: 1, or for a vector
 * one for each axis. They are NaN if its rule has no such memory. */
VOLERY_API volery_status volery_memory(volery_world* world, const char* name, size_t* columns,
                                       const float** values);

/* The birds no farther than `radius` from the point, also across a wrapped edge, in id order. The
 * first call after the birds have changed builds an index, which the next ones share. */
VOLERY_API volery_status volery_birds_near(volery_world* world, const float* point, float radius,
                                           size_t* count, const uint32_t** ids);

/* What keeps the flight, as it stands, from being what its scene asks for, such as motion that is
 * lost to rounding: a line for each cause, or "". It looks at every bird. */
VOLERY_API volery_status volery_notes(volery_world* world, const char** lines);

/* Every key as it stands now, as TOML, without birds or events. */
VOLERY_API volery_status volery_scene_text(volery_world* world, const char** toml);

/* A scene that replays the flight so far, or up to the step at which the take has ended, which a
 * comment on its first line then gives. Needs volery_create() with max_take_bytes. */
VOLERY_API volery_status volery_take_text(volery_world* world, const char** toml);

/* A snapshot: the whole state of the world, with the forces for the next step. */
VOLERY_API volery_status volery_save(volery_world* world, const void** snapshot, size_t* size);

#ifdef __cplusplus
}
#endif

#endif
