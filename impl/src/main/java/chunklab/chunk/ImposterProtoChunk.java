package chunklab.chunk;

/** A full chunk as the pipeline sees it. Its neighbours' steps may read it, and their writes are dropped. */
final class ImposterProtoChunk extends ProtoChunk {
    private final LevelChunk wrapped;

    ImposterProtoChunk(LevelChunk wrapped) {
        super(wrapped.contents);
        this.wrapped = wrapped;
    }

    @Override
    public boolean setBlock(int x, int y, int z, BlockState state) {
        return false;
    }

    @Override
    public LevelChunk promote() {
        return wrapped;
    }
}
