package org.woolyprovision.slurm.doctor;

import org.woolyprovision.slurm.syntax.Statement;

/** @param line from 1; 0 for the file as a whole */
public record Place(String file, int line) {

    public static Place of(Statement statement) {
        return new Place(statement.path(), statement.row());
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line;
    }
}
