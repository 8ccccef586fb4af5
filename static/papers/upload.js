// Sends files as soon as they are chosen, or dropped anywhere on the page.

const form = document.getElementById("add-papers");

if (form) {
  const input = form.elements.files;
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

  const send = () => {
    const count = input.files.length;
    if (!count) return;
    form.querySelector("[role=status]").textContent = `Uploading ${count} file${count > 1 ? "s" : ""}…`;
    form.querySelector("progress").hidden = false;
    form.requestSubmit();
  };

  input.addEventListener("change", send);
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    form.classList.add("over");
  });
  document.addEventListener("dragleave", () => form.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    form.classList.remove("over");
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      form.querySelector("[role=status]").textContent = "Drop the folder's files, or a ZIP of it.";
      return;
    }
    input.files = event.dataTransfer.files;
    send();
  });
}
