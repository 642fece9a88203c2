package org.woolyprovision.slurm.edit;

import java.util.List;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.syntax.Line;

/** What {@code gres.conf} is to say of one resource on a node. */
public interface WantedRecords {
    String name();

    /** Whether a record is among those that this is about. */
    boolean matches(GresRecord record);

    /** Whether a node's matching records say all of this between them. */
    boolean isMetBy(List<GresRecord> matching);

    /** The lines that take the place of one of a node's matching records. */
    List<Line> replacing(GresRecord record, List<GresRecord> matching);

    /** The lines that a node needs beyond those that replace its matching records. */
    List<Line> beyond(List<GresRecord> matching);
}
