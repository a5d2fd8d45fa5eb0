// Between the engine's flat arrays and the plain objects of the hook.

export interface Vector {
  x: number;
  y: number;
  z?: number;
}

export interface Bird extends Vector {
  vx?: number;
  vy?: number;
  vz?: number;
}

const POSITION_KEYS = ["x", "y", "z"] as const;
const VELOCITY_KEYS = ["vx", "vy", "vz"] as const;

export function toVectors(numbers: Float32Array, dimensions: number): Vector[] {
  return Array.from({ length: numbers.length / dimensions }, (_, bird) => {
    const [x = 0, y = 0, z] = numbers.subarray(bird * dimensions, (bird + 1) * dimensions);
    return z === undefined ? { x, y } : { x, y, z };
  });
}

function flatten(
  birds: readonly Bird[],
  keys: readonly (keyof Bird)[],
  dimensions: number,
): Float32Array {
  const numbers = new Float32Array(birds.length * dimensions);
  for (const [index, bird] of birds.entries()) {
    for (const [axis, key] of keys.entries()) {
      const value = bird[key];
      if (axis >= dimensions) {
        if (value) throw new Error(`bird ${index} has a ${key}, but the world is 2D`);
      } else if (typeof value === "number") {
        numbers[index * dimensions + axis] = value;
      } else {
        throw new Error(`bird ${index} needs a number for ${key}`);
      }
    }
  }
  return numbers;
}

export function positionsOf(birds: readonly Bird[], dimensions: number): Float32Array {
  return flatten(birds, POSITION_KEYS, dimensions);
}

/** All birds have a velocity, or none does. */
export function velocitiesOf(birds: readonly Bird[], dimensions: number): Float32Array | undefined {
  const given = birds.some((bird) => VELOCITY_KEYS.some((key) => bird[key] !== undefined));
  return given ? flatten(birds, VELOCITY_KEYS, dimensions) : undefined;
}
