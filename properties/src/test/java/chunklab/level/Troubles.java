package chunklab.level;

import chunklab.disk.Disk;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.util.function.Consumer;

/** A simulated disk with the faults and the power cut that a {@link ModelRun} has lined up for it. */
final class Troubles implements SimulatedDisk.Watcher {
    final SimulatedDisk simulated;
    final Disk disk;

    /** Set by each fault, and cleared by whoever has been told. */
    boolean struck;

    private final ForgetfulDisk forgetful;
    private final Consumer<DiskOperation> onCall;
    private Fault fault = Fault.NONE;
    private boolean lasting;
    private int callsBeforeFault;
    private Consumer<DiskState> onCut = state -> {};
    private int callsBeforeCut = -1;

    Troubles(DiskState start, boolean forgets, Consumer<DiskOperation> onCall) {
        this.simulated = new SimulatedDisk(start).watchedBy(this);
        this.forgetful = new ForgetfulDisk(simulated);
        this.disk = forgets ? forgetful : simulated;
        this.onCall = onCall;
    }

    void failAlways(Fault fault) {
        failOnce(fault, 0);
        lasting = true;
    }

    void failOnce(Fault fault, int callsBefore) {
        this.fault = fault;
        this.callsBeforeFault = callsBefore;
        this.lasting = false;
    }

    void cutPower(int callsBefore, Consumer<DiskState> onCut) {
        this.callsBeforeCut = callsBefore;
        this.onCut = onCut;
    }

    @Override
    public Fault before(DiskOperation operation) {
        if (forgetful.forgetting) {
            return Fault.NONE;
        }
        onCall.accept(operation);
        Fault now = fault;
        if (now == Fault.NONE || !now.canStrike(operation.kind()) || callsBeforeFault-- > 0) {
            return Fault.NONE;
        }
        fault = lasting ? now : Fault.NONE;
        struck = true;
        return now;
    }

    @Override
    public void after(DiskOperation operation, Fault fault, DiskState state, boolean midway) {
        if (operation.kind().changesTheDisk() && callsBeforeCut-- == 0) {
            onCut.accept(state);
        }
    }
}
