import { ApiError, apiUrl, csrfHeader } from "./api.js";
import { alertUser, byId } from "./dom.js";

const form = byId("upload");
const picker = form.elements.file;
const drop = picker.closest(".drop");

drop.ondragover = (event) => (event.preventDefault(), drop.classList.add("over"));
drop.ondragleave = () => drop.classList.remove("over");
drop.ondrop = (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  const { items, files } = event.dataTransfer;
  if (files.length !== 1 || items[0].webkitGetAsEntry()?.isDirectory) return alertUser("Drop one file. Zip a folder first.");
  picker.files = files;
  picker.onchange();
};
picker.onchange = () => byId("start").focus();

form.onsubmit = (event) => {
  event.preventDefault();
  const body = new FormData(form);
  if (!picker.files.length) body.delete("file");
  const busy = (is) => ((byId("start").disabled = is), (byId("sent").hidden = !is));
  const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
  request.open("POST", apiUrl("imports/"));
  for (const header of Object.entries(csrfHeader())) request.setRequestHeader(...header);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => (byId("sent").value = loaded / total);
  request.onloadend = () => {
    busy(false);
    if (request.status === 202) location.assign(request.response.url);
    else alertUser(new ApiError(request.status, request.response).message);
  };
  busy(true);
  request.send(body);
};
