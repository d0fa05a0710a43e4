// The store of open incidents. The inbox in `office/` shows and settles them.

export {
  closeIncidentWrites,
  hasIncident,
  type Incident,
  incidentOpened,
  incidentsChanged,
  incidentsMatching,
  incidentWrites,
  rewordIncidentWrites,
  withdrawIncidentsWrite,
} from "./incident";
