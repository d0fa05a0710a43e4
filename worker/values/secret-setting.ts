/** Whether a setting, or a form's field, holds something that is never shown again. */
export function isSecretSetting(name: string): boolean {
  return /_(KEY|SECRET|TOKEN)$/.test(name);
}
