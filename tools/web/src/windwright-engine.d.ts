// What Emscripten writes: see cmake/web.cmake.
declare module "windwright-engine" {
  export default function instantiate(properties: object): Promise<unknown>;
}
