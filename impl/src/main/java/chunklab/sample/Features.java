package chunklab.sample;

import chunklab.chunk.BlockState;
import chunklab.generation.WorldGenRegion;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;

/** Ores, plants and trees. Each starts in the step's own chunk, and may reach into the eight around it. */
record Features(Noise placement) {
    private record Deposit(Blocks.Ore ore, int perChunk, double radius, int minY, int maxY) {
        static Deposit of(BlockState rock, int perChunk, double radius, int minY, int maxY) {
            return new Deposit(new Blocks.Ore(rock, rock), perChunk, radius, minY, maxY);
        }
    }

    private static final List<Deposit> DEPOSITS = List.of(
            Deposit.of(Blocks.GRANITE, 3, 4.0, 4, 60),
            Deposit.of(Blocks.DIORITE, 3, 4.0, 4, 60),
            Deposit.of(Blocks.ANDESITE, 3, 4.0, 4, 60),
            Deposit.of(Blocks.TUFF, 3, 4.0, -60, 0),
            Deposit.of(Blocks.GRAVEL, 6, 2.6, -60, 60),
            Deposit.of(Blocks.DIRT, 3, 2.6, 0, 60),
            new Deposit(Blocks.COAL, 12, 1.6, 0, 70),
            new Deposit(Blocks.COPPER, 12, 1.3, -16, 70),
            new Deposit(Blocks.IRON, 18, 1.1, -60, 60),
            new Deposit(Blocks.LAPIS, 6, 1.1, -60, 40),
            new Deposit(Blocks.GOLD, 5, 1.1, -60, 30),
            new Deposit(Blocks.REDSTONE, 8, 1.1, -62, 10),
            new Deposit(Blocks.DIAMOND, 8, 0.9, -62, 10));

    void place(WorldGenRegion region) {
        Random random = placement.randomFor(region.centre());
        IntSupplier anyX = () -> region.centre().x() * 16 + random.nextInt(16);
        IntSupplier anyZ = () -> region.centre().z() * 16 + random.nextInt(16);

        region.setCurrentlyGenerating("ores");
        for (Deposit deposit : DEPOSITS) {
            for (int i = 0; i < deposit.perChunk(); i++) {
                int y = deposit.minY() + random.nextInt(deposit.maxY() - deposit.minY());
                deposit(region, deposit, anyX.getAsInt(), y, anyZ.getAsInt());
            }
        }
        region.setCurrentlyGenerating("lichen");
        for (int i = 0; i < 120; i++) {
            lichen(region, anyX.getAsInt(), random.nextInt(100) - 54, anyZ.getAsInt());
        }
        region.setCurrentlyGenerating("plants");
        for (int i = 0; i < 30; i++) {
            int x = anyX.getAsInt();
            int z = anyZ.getAsInt();
            int y = Blocks.aboveTerrain(region, x, z);
            if (y <= Terrain.SEA_LEVEL + 1) {
                continue;
            }
            if (i < (region.biome(x, y, z).equals(Terrain.FOREST) ? 7 : 1)) {
                tree(region, random.nextInt(4) == 0 ? Blocks.BIRCH : Blocks.OAK, x, y, z, 4 + random.nextInt(3));
            } else {
                Blocks.offer(region, x, y, z, i % 10 == 0 ? Blocks.POPPY : Blocks.SHORT_GRASS);
            }
        }
    }

    private void deposit(WorldGenRegion region, Deposit deposit, int x, int y, int z) {
        int reach = (int) deposit.radius();
        for (int dy = -reach; dy <= reach; dy++) {
            BlockState state =
                    y + dy < 0 ? deposit.ore().inDeepslate() : deposit.ore().inStone();
            for (int dz = -reach; dz <= reach; dz++) {
                for (int dx = -reach; dx <= reach; dx++) {
                    double rough = 0.85 + 0.1 * placement.pick(x + dx, y + dy, z + dz, 3);
                    if (dx * dx + dy * dy + dz * dz <= deposit.radius() * deposit.radius() * rough) {
                        Blocks.offer(region, x + dx, y + dy, z + dz, state);
                    }
                }
            }
        }
    }

    private static void lichen(WorldGenRegion region, int x, int y, int z) {
        for (int face = 0; face < Blocks.LICHEN.size(); face++) {
            if (Blocks.matterAt(region, x, y + 2 * face - 1, z) == Blocks.Matter.GROUND) {
                Blocks.offer(region, x, y, z, Blocks.LICHEN.get(face));
            }
        }
    }

    private void tree(WorldGenRegion region, Blocks.Tree tree, int x, int y, int z, int trunk) {
        for (int up = 0; up <= trunk; up++) {
            int reach = up < trunk - 3 ? 0 : up < trunk - 1 ? 2 : 1;
            for (int dz = -reach; dz <= reach; dz++) {
                for (int dx = -reach; dx <= reach; dx++) {
                    int distance = Math.abs(dx) + Math.abs(dz) + (up == trunk ? 1 : 0);
                    boolean corner = reach > 0 && Math.abs(dx) == reach && Math.abs(dz) == reach;
                    if (!corner || placement.pick(x + dx, y + up, z + dz, 2) == 0) {
                        BlockState state =
                                distance == 0 ? tree.log() : tree.leaves().get(distance - 1);
                        Blocks.offer(region, x + dx, y + up, z + dz, state);
                    }
                }
            }
        }
    }
}
