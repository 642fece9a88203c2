# Prints the cards of one profile in gpus.csv as nvidia-smi does.

function listed(item, list) {
    return index("," list ",", "," item ",")
}

function mebibytes(amount) {
    return amount ~ /^[0-9]+$/ && format !~ /,nounits,/ ? amount " MiB" : amount
}

function add_card(minor,    uuid, card) {
    uuid = sprintf("GPU-%s-1ab0-4000-8000-%012d", machine, minor)
    if (visible != "" && !listed(minor, visible)) return
    card = seen++
    if (selected != "" && !listed(card, selected) && !listed(uuid, selected)) return
    shown[count++] = card
    value[card, "index"] = card
    device[card] = split(minors, numbers, ",") ? numbers[minor + 1] : minor
    value[card, "uuid"] = value[card, "gpu_uuid"] = uuid
    value[card, "name"] = value[card, "gpu_name"] = $3
    value[card, "memory.total"] = value[card, "memory.free"] = mebibytes($4)
    value[card, "memory.used"] = mebibytes($4 == "[N/A]" ? $4 : 0)
    value[card, "compute_cap"] = $5
    value[card, "driver_version"] = driver = $6
    value[card, "pci.bus_id"] = value[card, "gpu_bus_id"] = sprintf("00000000:%02X:00.0", 24 + minor)
    value[card, "compute_mode"] = "Default"
    value[card, "persistence_mode"] = "Enabled"
    value[card, "mig.mode.current"] = value[card, "mig.mode.pending"] = listed(minor, mig) ? "Enabled" : $3 ~ /[AH]100/ ? "Disabled" : "[N/A]"
    cuda = $7
}

function query(    names, total, column, row, line) {
    total = split(fields, names, ",")
    for (column = 1; column <= total; column++) {
        if (!((shown[0], names[column]) in value)) {
            printf "Field \"%s\" is not a valid field to query.\n\n", names[column]
            exit 2
        }
        line = line (column > 1 ? ", " : "") names[column] (names[column] ~ /^memory/ ? " [MiB]" : "")
    }
    if (format !~ /,noheader,/) print line
    for (row = 0; row < count; row++) {
        line = ""
        for (column = 1; column <= total; column++) line = line (column > 1 ? ", " : "") value[shown[row], names[column]]
        print line
    }
}

function report(    row, card) {
    print "<?xml version=\"1.0\" ?>\n<nvidia_smi_log>"
    for (row = 0; row < count; row++) {
        card = shown[row]
        printf "\t<gpu id=\"%s\">\n\t\t<product_name>%s</product_name>\n", value[card, "pci.bus_id"], value[card, "name"]
        printf "\t\t<uuid>%s</uuid>\n\t\t<minor_number>%s</minor_number>\n\t</gpu>\n", value[card, "uuid"], device[card]
    }
    print "</nvidia_smi_log>"
}

BEGIN { count = seen = cards = 0 }

$1 == profile { for (copy = 0; copy < $2; copy++) add_card(cards++) }

END {
    if (count == 0) {
        print "No devices were found"
        exit 6
    }
    if (mode == "query") {
        query()
        exit
    }
    if (mode == "report") {
        report()
        exit
    }
    if (mode == "table") printf "NVIDIA-SMI %s    Driver Version: %s    CUDA Version: %s\n", driver, driver, cuda
    for (row = 0; row < count; row++) {
        printf "GPU %d: %s (UUID: %s)\n", shown[row], value[shown[row], "name"], value[shown[row], "uuid"]
    }
}
