package org.woolyprovision.wooly.doctor;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.visit.Visit;
import org.woolyprovision.slurm.doctor.Finding;
import org.woolyprovision.slurm.version.SlurmVersion;

/**
 * What an examination has found.
 *
 * @param findings the gravest first
 * @param hosts those that were looked at; none for a folder
 * @param missed the hosts that could not be, less those that Slurm has given up on too
 * @param gaps what was not examined, and why
 */
public record Diagnosis(
        List<Finding> findings,
        Optional<SlurmVersion> version,
        List<String> hosts,
        Map<String, Visit.Miss> missed,
        List<String> gaps) {}
