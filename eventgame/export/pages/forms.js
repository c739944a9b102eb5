// A sandboxed frame may forbid forms to be sent, and then tells a page nothing of their buttons. No form of ours goes
// anywhere, so the page raises their `submit` events itself.

export function submitFormsByScript() {
  document.addEventListener("click", (event) => {
    const submitter = event.target.closest("button");
    if (event.defaultPrevented || submitter?.type !== "submit" || !submitter.form) return;
    event.preventDefault();
    if (!submitter.form.reportValidity()) return;
    submitter.form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter }));
  });
}
