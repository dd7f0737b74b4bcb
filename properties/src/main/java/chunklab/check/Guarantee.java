package chunklab.check;

/** An invariant that {@link PipelineInvariants#checkAll} holds a scheduler to. */
public enum Guarantee {
    NOTHING_THROWS_OR_BLOCKS(Kind.SAFETY, "nothing throws, and no thread blocks or spins"),
    WORK_RUNS_ONCE(Kind.SAFETY, "each walk and step runs once, and a step only when its neighbours are ready"),
    CEILINGS_HOLD(Kind.SAFETY, "no step is scheduled that no ticket allows"),
    CONFLICTS_NEVER_OVERLAP(Kind.SAFETY, "no step writes to a chunk while another reads or writes it"),
    RESERVATIONS_SUFFICE(Kind.SAFETY, "each step is given a radius that covers the chunks that it uses"),
    REQUESTS_ARE_ANSWERED(Kind.SAFETY, "every request is answered, and no claim is left"),
    THE_WORLD_IS_THE_SAME(Kind.SAFETY, "the sample world comes out as it does with one worker"),
    NEARER_CHUNKS_GO_FIRST(Kind.ORDER, "queued walks run lowest level first, also after their levels change");

    public enum Kind {
        /** Without it a world is damaged, or work is never done. */
        SAFETY,
        /** Without it the world is right, but a player waits behind chunks that nobody is near. */
        ORDER
    }

    private final Kind kind;
    private final String expected;

    Guarantee(Kind kind, String expected) {
        this.kind = kind;
        this.expected = expected;
    }

    public Kind kind() {
        return kind;
    }

    public String expected() {
        return expected;
    }
}
