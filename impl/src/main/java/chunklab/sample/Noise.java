package chunklab.sample;

import chunklab.grid.ChunkPos;
import java.util.Random;

/** Seeded value noise, and the hash behind it. Nothing is allocated for a sample. */
record Noise(long seed) {
    Noise fork(int purpose) {
        return new Noise(hash(purpose, 0, 0));
    }

    long hash(int x, int y, int z) {
        long h = seed + x * 0x9E3779B97F4A7C15L + y * 0xC2B2AE3D27D4EB4FL + z * 0x165667B19E3779F9L;
        h = (h ^ (h >>> 30)) * 0xBF58476D1CE4E5B9L;
        h = (h ^ (h >>> 27)) * 0x94D049BB133111EBL;
        return h ^ (h >>> 31);
    }

    /** From 0 to {@code bound - 1}. */
    int pick(int x, int y, int z, int bound) {
        return (int) ((hash(x, y, z) >>> 33) % bound);
    }

    /** Random's algorithm is fixed by its specification, so a seed gives the same world on every JDK. */
    Random randomFor(ChunkPos chunk) {
        return new Random(hash(chunk.x(), 0, chunk.z()));
    }

    /** Smooth, from -1 to 1, changing over a distance of about 1. */
    double at(double x, double y, double z) {
        int x0 = (int) Math.floor(x);
        int y0 = (int) Math.floor(y);
        int z0 = (int) Math.floor(z);
        double alongX = fade(x - x0);
        double alongZ = fade(z - z0);
        return lerp(fade(y - y0), plane(x0, y0, z0, alongX, alongZ), plane(x0, y0 + 1, z0, alongX, alongZ));
    }

    /** Each octave has half the size and half the weight of the one before. From -1 to 1. */
    double octaves(int count, double x, double z) {
        double sum = 0;
        for (int octave = 0, scale = 1; octave < count; octave++, scale *= 2) {
            sum += at(x * scale, octave * 7, z * scale) / (2 * scale);
        }
        return sum;
    }

    static double lerp(double share, double from, double to) {
        return from + share * (to - from);
    }

    private double plane(int x, int y, int z, double alongX, double alongZ) {
        return lerp(
                alongZ,
                lerp(alongX, corner(x, y, z), corner(x + 1, y, z)),
                lerp(alongX, corner(x, y, z + 1), corner(x + 1, y, z + 1)));
    }

    private double corner(int x, int y, int z) {
        return hash(x, y, z) / (double) Long.MAX_VALUE;
    }

    private static double fade(double t) {
        return t * t * (3 - 2 * t);
    }
}
